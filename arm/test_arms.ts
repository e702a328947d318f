import type { Vec3 } from "../intents/geometry.ts";
import { translation } from "./kinematics/transform.ts";
import type { Joints } from "./spec.ts";
import { jointText, tag } from "./urdf/text.ts";

/** A joint: where it is on the link before, its axis, and how far it turns each way. Without that it is continuous. */
type Row = readonly [at: Vec3, axis: Vec3, range?: number];

const X: Vec3 = [1, 0, 0], Y: Vec3 = [0, 1, 0], Z: Vec3 = [0, 0, 1];

/** An arm as makers publish them: every shape is a mesh that is not at hand. It ends in the link `flange`. */
function armText(name: string, rows: readonly Row[], flange: Vec3): string {
  const link = (index: number): string => {
    const mesh = tag("mesh", { filename: `package://${name}/link${index}.stl` });
    return tag("link", { name: `link${index}` }, tag("collision", {}, tag("geometry", {}, mesh)));
  };
  const joints = rows.flatMap(([at, axis, range], index) => [
    link(index + 1),
    jointText(
      {
        name: `joint${index + 1}`,
        type: range ? "revolute" : "continuous",
        parent: `link${index}`,
        child: `link${index + 1}`,
      },
      translation(at),
      tag("axis", { xyz: axis }),
      tag("limit", { lower: range && -range, upper: range, velocity: 2, effort: 50 }),
    ),
  ]);
  const end = jointText(
    { name: "flange_joint", type: "fixed", parent: `link${rows.length}`, child: "flange" },
    translation(flange),
  );
  return tag("robot", { name }, link(0), ...joints, tag("link", { name: "flange" }), end);
}

/** Made-up arms of the usual kinds. */
export const TEST_ARMS = {
  /** A hobby arm. Its flange's x axis points forward. */
  five: armText("five", [
    [[0, 0, 0.06], Z, 2],
    [[0, 0, 0.05], Y, 1.8],
    [[0.03, 0, 0.17], Y, 1.7],
    [[0.17, 0, 0], Y, 2],
    [[0.05, 0, 0], X, 3],
  ], [0.03, 0, 0]),
  /** Three parallel joints and a wrist that is set off to one side. */
  six: armText("six", [[[0, 0, 0.15], Z, 6.2], [[0, 0, 0], Y, 6.2], [[0, 0, 0.4], Y, 3], [[0, 0.12, 0.36], Y, 6.2], [
    [0, 0, 0.1],
    Z,
    6.2,
  ], [[0, 0.1, 0], Y, 6.2]], [0, 0, 0]),
  /** Four of its joints are continuous. */
  seven: armText("seven", [
    [[0, 0, 0.15], Z],
    [[0, 0, 0.15], Y, 2.3],
    [[0, 0, 0.2], Z],
    [[0, 0, 0.2], Y, 2.6],
    [[0, 0, 0.2], Z],
    [[0, 0, 0.13], Y, 2.2],
    [[0, 0, 0.09], Z],
  ], [0, 0, 0.05]),
} as const;

/** The arm of six joints reaching back over its shoulder, with its elbow still up. */
export function flippedShoulder([base, shoulder, elbow, wrist, pitch, roll]: Joints): Joints {
  return [base! + Math.PI, -shoulder!, -elbow!, -wrist!, -pitch!, roll!];
}
