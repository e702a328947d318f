import assert from "node:assert/strict";
import { UnseenObstacles } from "./unseen.ts";

const box = (side, z) => ({ pose: { position: [0.5, 0, z], yaw: 0 }, size: [side, side, 2 * z] });
const bin = { ...box(0.16, 0.03), id: "bin", label: "bin", form: "container", sighting: "seen" };

function leftBeside(glimpsed, body) {
  const unseen = new UnseenObstacles();
  unseen.add("glimpsed", glimpsed);
  unseen.dropExplained([body]);
  return unseen.objects.length;
}

Deno.test("what was glimpsed in a bin stays an obstacle, though the bin is seen all around it", () => {
  assert.equal(leftBeside(box(0.03, 0.015), bin), 1);
  assert.equal(leftBeside(box(0.16, 0.03), bin), 0);
  assert.equal(leftBeside(box(0.03, 0.015), { ...bin, form: "solid" }), 0);
});
