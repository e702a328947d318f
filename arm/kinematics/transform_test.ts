import assert from "node:assert/strict";
import * as fc from "fast-check";
import { apply, compose, fromQuaternion, fromXyzRpy, IDENTITY, invert, quaternionOf, rpyOf } from "./transform.ts";

const angle = fc.oneof(fc.integer({ min: -4, max: 4 }).map((n) => n * Math.PI / 2), fc.integer().map((n) => n / 1e8));
const triple = fc.tuple(angle, angle, angle);
const frame = fc.tuple(triple, triple).map(([xyz, rpy]) => fromXyzRpy(xyz, rpy));

function assertSame(a, b) {
  const numbers = ({ position, rotation }) => [position, ...rotation].flat();
  numbers(a).forEach((value, index) => assert.ok(Math.abs(value - numbers(b)[index]) < 1e-7));
}

Deno.test("roll comes before yaw, about fixed axes", () => {
  const turned = apply(fromXyzRpy([1, 0, 0], [Math.PI / 2, 0, Math.PI / 2]), [0, 0, 1]);
  assert.deepEqual(turned.map((value) => Math.round(value) + 0), [2, 0, 0]);
});

Deno.test("a frame survives inversion, quaternions and roll-pitch-yaw", async () => {
  await fc.assert(
    fc.property(frame, (frame) => {
      assertSame(compose(frame, invert(frame)), IDENTITY);
      assertSame(fromQuaternion(frame.position, quaternionOf(frame.rotation)), frame);
      assertSame(fromXyzRpy(frame.position, rpyOf(frame.rotation)), frame);
    }),
    { seed: 1, numRuns: 300 },
  );
});
