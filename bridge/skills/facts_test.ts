import assert from "node:assert/strict";
import { FactReports } from "./facts.ts";
import { labNamesOf } from "./names.ts";

function jugAfter(...messages) {
  const reports = new FactReports([["open", "closed"], ["full", "empty"]]);
  for (const it of messages) reports.take(typeof it === "string" ? it : JSON.stringify(it));
  const { facts, reportedFacts } = reports.joined({ id: "jug", facts: ["closed", "full", "dirty"] }, ["jug"]);
  return [facts, reportedFacts];
}

Deno.test("a report overrules the stated facts that it speaks of, and only it is evidence", () => {
  assert.deepEqual(jugAfter({ jug: ["Open"] }, { cup: [] }), [["full", "dirty", "open"], ["open"]]);
  assert.deepEqual(jugAfter({ jug: ["dirty"] }, { jug: [] }), [["closed", "full"], []]);
  assert.deepEqual(jugAfter({ jug: ["open", "closed", "\u001b[2J"] }), [["full", "dirty"], []]);
});

Deno.test("after a message that cannot be read, earlier reports are no evidence", () => {
  for (const bad of ["{", "[]", { jug: "open" }, { jug: ["x".repeat(200_000)] }]) {
    assert.deepEqual(jugAfter({ jug: ["open"] }, bad), [["full", "dirty", "open"], undefined]);
  }
});

Deno.test("look-alikes are reported on only by the detector's ids", () => {
  const objects = [["cup", "cup", ""], ["cup_2", "cup", "7"], ["red_jug", "red jug", ""]];
  const belief = { tracks: new Map(objects.map(([id, , detectedAs]) => [id, { detectedAs }])) };
  const scene = { objects: objects.map(([id, label]) => ({ id, label })) };
  assert.deepEqual(scene.objects.map((it) => labNamesOf(belief, scene, it)), [[], ["7"], ["red_jug", "red jug"]]);
});
