import assert from "node:assert/strict";
import { Guard } from "../guard.ts";
import { UNLIMITED_REACH } from "../ports.ts";
import { goalFrom, sceneWith } from "../test_scenes.ts";
import { contradictionIn } from "./contradiction.ts";

Deno.test("the box of a block that may be leaning on another proves no tower too high", () => {
  const verdictAt = (y) => {
    const tall = { id: "a", label: "block", at: [0.5, y], size: [0.04, 0.055, 0.055] };
    const scene = sceneWith([tall, { id: "b", label: "block", at: [0.5, 0] }]);
    return contradictionIn(
      goalFrom(scene, "stack: [b, a]"),
      scene,
      new Guard({ max_stack_height: 0.09 }, UNLIMITED_REACH),
    );
  };
  assert.equal(verdictAt(0.048), undefined);
  assert.match(verdictAt(0.2), /0.095 m high/);
});

Deno.test("objects that can only be on each other are impossible, unless one of them has another base", () => {
  const blocks = ["a", "b", "c"].map((id) => ({ id, label: "block" }));
  const scene = sceneWith([...blocks, { id: "die", label: "die", size: [0.04, 0.04, 0.04] }]);
  const verdict = (goal) => contradictionIn(goalFrom(scene, goal), scene, new Guard({}, UNLIMITED_REACH));
  assert.match(verdict("on: [{ label: block }, { label: block }]"), /^3 objects cannot each be on or in another/);
  assert.equal(verdict("on: [{ label: block, any: 2 }, { label: block }]"), undefined);
  assert.equal(verdict("on: [{ label: block }, [a, b, die]]"), undefined);
  assert.equal(verdict("near: [{ label: block }, { label: block }]"), undefined);
});
