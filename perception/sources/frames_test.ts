import assert from "node:assert/strict";
import { fromXyzRpy } from "../../arm/kinematics/transform.ts";
import { Frames } from "./frames.ts";

function framesWith(...edges) {
  const frames = new Frames();
  for (const [frame, parent, xyz, yaw = 0, time = 0] of edges) {
    frames.take({ frame, parent, transform: fromXyzRpy(xyz, [0, 0, yaw]), time });
  }
  return frames;
}

Deno.test("a frame is located through the ancestor that it shares with the base", () => {
  const frames = framesWith(["base", "world", [1, 0, 0], Math.PI / 2], ["camera", "world", [1, 2, 3]]);
  assert.deepEqual(frames.locate("camera", "base").position.map(Math.round), [2, 0, 3]);
});

Deno.test("a leading slash is no part of a frame's name", () => {
  assert.deepEqual(framesWith(["/camera", "base", [1, 0, 0]]).locate("camera", "/base").position, [1, 0, 0]);
});

Deno.test("a transform that comes late does not replace a newer one", () => {
  const frames = framesWith(["camera", "base", [2, 0, 0], 0, 2], ["camera", "base", [1, 0, 0], 0, 1]);
  assert.equal(frames.locate("camera", "base").position[0], 2);
});

Deno.test("frames that are not joined, or that form a loop, are not located", () => {
  assert.equal(framesWith(["a", "b", [1, 0, 0]], ["b", "a", [1, 0, 0]]).locate("a", "base"), undefined);
});
