import assert from "node:assert/strict";
import * as fc from "fast-check";
import { apply, fromXyzRpy } from "../arm/kinematics/transform.ts";
import { isOver } from "../intents/geometry.ts";
import { meanBox, uprightBox } from "./boxes.ts";

const near = (a, b) => a.forEach((value, i) => assert.ok(Math.abs(value - b[i]) < 1e-9, `${a} is not ${b}`));

Deno.test("a box on its side stands as tall as it is thick, and a slight lean is ignored", () => {
  const { size, pose } = uprightBox(fromXyzRpy([0, 0, 0], [Math.PI / 2 + 0.05, 0, 0.4]), [0.1, 0.02, 0.06]);
  near(size, [0.06, 0.1, 0.02]);
  near([Math.cos(pose.yaw - 0.4)], [0]);
});

Deno.test("the upright box holds every corner of a leaning one", async () => {
  const angle = fc.double({ min: 0.25, max: 1.3, noNaN: true }), size = [0.1, 0.02, 0.06];
  await fc.assert(
    fc.property(angle, angle, angle, (...rpy) => {
      const frame = fromXyzRpy([0.5, 0, 0.1], rpy), box = uprightBox(frame, size);
      for (let corner = 0; corner < 8; corner++) {
        const point = apply(frame, size.map((length, axis) => length * ((corner >> axis & 1) - 0.5)));
        assert.ok(isOver(box, point, -1e-9) && Math.abs(point[2] - 0.1) <= box.size[2] / 2 + 1e-9);
      }
    }),
    { seed: 1 },
  );
});

Deno.test("a mean sees through quarter turns", () => {
  const box = (x, yaw, size) => ({ pose: { position: [x, 0, 0], yaw }, size });
  const mean = meanBox(
    [box(0.502, Math.PI / 2 + 0.1, [2, 1, 3]), box(0.5, 0, [1, 2, 3])],
  );
  near([...mean.pose.position, mean.pose.yaw, ...mean.size], [0.501, 0, 0, 0.05, 1, 2, 3]);
});
