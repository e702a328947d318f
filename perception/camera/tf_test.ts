import assert from "node:assert/strict";
import { fromXyzRpy } from "../../arm/kinematics/transform.ts";
import { TfTree } from "./tf.ts";

const NOW = 2;

function treeWith(...edges) {
  const tree = new TfTree(() => NOW);
  for (const [frame, parent, xyz, yaw = 0, time = 0] of edges) {
    tree.take({ frame, parent, transform: fromXyzRpy(xyz, [0, 0, yaw]), time });
  }
  return tree;
}

Deno.test("a frame is located through the ancestor that it shares with the base", () => {
  const tree = treeWith(["base", "world", [1, 0, 0], Math.PI / 2], ["camera", "world", [1, 2, 3]]);
  assert.deepEqual(tree.locate("camera", "base").position.map(Math.round), [2, 0, 3]);
});

Deno.test("a leading slash is no part of a frame's name", () => {
  assert.deepEqual(treeWith(["/camera", "base", [1, 0, 0]]).locate("camera", "/base").position, [1, 0, 0]);
});

Deno.test("a transform that comes late does not replace a newer one", () => {
  const tree = treeWith(["camera", "base", [2, 0, 0], 0, 2], ["camera", "base", [1, 0, 0], 0, 1]);
  assert.equal(tree.locate("camera", "base").position[0], 2);
});

Deno.test("frames that are not joined, or that form a loop, are not located", () => {
  assert.equal(treeWith(["a", "b", [1, 0, 0]], ["b", "a", [1, 0, 0]]).locate("a", "base"), undefined);
});

Deno.test("a stamp from the future does not keep later transforms out", () => {
  for (const stamp of [NOW + 0.5, NOW + 1e6]) {
    const tree = treeWith(["camera", "base", [1, 0, 0], 0, stamp], ["camera", "base", [2, 0, 0], 0, NOW]);
    assert.equal(tree.locate("camera", "base").position[0], 2);
  }
});
