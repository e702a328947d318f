import assert from "node:assert/strict";
import { add, scale } from "../../../arm/kinematics/transform.ts";
import { cornersOf, distance } from "../../../intents/geometry.ts";
import { fitCamera, fitFixture, fitTable } from "./fits.ts";

const TOUCHES = [[0.3, -0.3, 0.04], [0.7, -0.2, 0.02], [0.6, 0.3, 0.04], [0.35, 0.25, 0.06], [0.5, 0, 0.04]];
const TABLE = { height: -0.02, area: { min: [0.3, -0.3], max: [0.7, 0.3] } };
const pairsSeenAs = (see) =>
  TOUCHES.map((touched, index) => ({ name: `#${index}`, touched, seen: see(touched, index) }));

Deno.test("the table's area lies within the corners, in whatever order they are touched", () => {
  const corners = [[0.7, 0.31, 0.001], [0.29, -0.3, 0.003], [0.3, 0.3, 0.001], [0.72, -0.33, 0.003]];
  const { value, residual } = fitTable(corners);
  assert.deepEqual(value, { height: 0.002, area: { min: [0.3, -0.3], max: [0.7, 0.3] } });
  assert.ok(Math.abs(residual - 0.001) < 1e-12);
});

Deno.test("a sloping table and corners on a line are refused", () => {
  assert.throws(() => fitTable([[0.3, -0.3, 0], [0.3, 0.3, 0], [0.7, 0.3, 0.02], [0.7, -0.3, 0.02]]), /must be level/);
  assert.throws(() => fitTable([[0.3, 0, 0], [0.4, 0, 0], [0.5, 0, 0], [0.6, 0, 0]]), /enclose no area/);
});

Deno.test("the correction undoes a camera's bias", () => {
  const { value, residual } = fitCamera(pairsSeenAs((point) => add(point, [0.01, -0.005, 0.01])));
  assert.ok(distance(value.position, [-0.01, 0.005, -0.01]) < 1e-9 && residual < 1e-9);
});

Deno.test("a wrong tag size and a wrong touch are told apart, and neither is fitted", () => {
  assert.throws(() => fitCamera(pairsSeenAs((point) => scale(point, 1.25))), /1\.25 times.*tag size/);
  const oneWrong = pairsSeenAs((point, index) => index === 4 ? add(point, [0.03, 0, 0]) : point);
  assert.throws(() => fitCamera(oneWrong), /worst is #4/);
});

Deno.test("a fixture is found from any corner, either way round, but not criss-cross", () => {
  const corners = cornersOf({ pose: { position: [0.4, 0.5, 0], yaw: 0.3 }, size: [0.3, 0.2, 1] })
    .map(([x, y]) => [x, y, 0.04]);
  for (const order of [[0, 1, 2, 3], [1, 2, 3, 0], [2, 1, 0, 3]]) {
    const { value: { pose, size } } = fitFixture(order.map((index) => corners[index]), TABLE);
    assert.ok(distance(pose.position, [0.4, 0.5, 0.01]) + distance(size, [0.3, 0.2, 0.06]) < 1e-9);
    assert.ok(Math.abs(pose.yaw - 0.3) < 1e-9);
  }
  assert.throws(() => fitFixture([0, 2, 1, 3].map((index) => corners[index]), TABLE), /no rectangle/);
});
