import assert from "node:assert/strict";
import { sourceOf } from "../intents/input/parse.ts";
import { loadScene } from "./tabletop.ts";

Deno.test("a slip in one of the lab's facts is refused, and a word of the scene's own is not", () => {
  const skills = { facts: [["open", "closed"]], skills: [] };
  const load = (fact) =>
    loadScene(sourceOf({ objects: [{ id: "box", label: "box", facts: [fact] }] }), { seed: 0, skills });
  for (const slip of ["closd", "cloesd", "clozed", "cllosed"]) {
    assert.throws(() => load(slip), /Correct it to "closed"/);
  }
  for (const fact of ["closed", "fragile"]) assert.deepEqual(load(fact).scene.objects[0].facts, [fact]);
});
