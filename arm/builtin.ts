import type { Vec3 } from "../intents/geometry.ts";
import { GRIPPER_PRESETS } from "./grippers/gripper.ts";
import { gripperText } from "./grippers/text.ts";
import { fromXyzRpy } from "./kinematics/transform.ts";
import type { ArmSpec } from "./spec.ts";
import { jointText, type LinkPart, linkText, rodPart, tag } from "./urdf/text.ts";

const QUARTER = Math.PI / 2;

/** A link, and the joint that turns it about z: where that is on the link before, and how it is rolled there. */
interface LinkRow {
  readonly at: Vec3;
  readonly roll: number;
  readonly limit: Record<"lower" | "upper" | "velocity" | "effort", number>;
  readonly mass: number;
  readonly parts: readonly LinkPart[];
}

/** The Franka Panda's published kinematics and limits. The shapes and masses are this project's own. */
const LINKS: readonly LinkRow[] = [
  {
    at: [0, 0, 0.333],
    roll: 0,
    limit: { lower: -2.8973, upper: 2.8973, velocity: 2.175, effort: 87 },
    mass: 4,
    parts: [rodPart([0, 0, -0.19], [0, 0, 0], 0.06)],
  },
  {
    at: [0, 0, 0],
    roll: -QUARTER,
    limit: { lower: -1.7628, upper: 1.7628, velocity: 2.175, effort: 87 },
    mass: 2,
    parts: [rodPart([0, 0, 0], [0, -0.19, 0], 0.055), rodPart([0, 0, -0.08], [0, 0, 0.08], 0.06)],
  },
  {
    at: [0, -0.316, 0],
    roll: QUARTER,
    limit: { lower: -2.8973, upper: 2.8973, velocity: 2.175, effort: 87 },
    mass: 3,
    parts: [rodPart([0, 0, -0.13], [0.0825, 0, 0], 0.05)],
  },
  {
    at: [0.0825, 0, 0],
    roll: QUARTER,
    limit: { lower: -3.0718, upper: -0.0698, velocity: 2.175, effort: 87 },
    mass: 3,
    parts: [rodPart([0, 0, 0], [-0.0825, 0.12, 0], 0.05), rodPart([0, 0, -0.07], [0, 0, 0.07], 0.055)],
  },
  {
    at: [-0.0825, 0.384, 0],
    roll: -QUARTER,
    limit: { lower: -2.8973, upper: 2.8973, velocity: 2.61, effort: 12 },
    mass: 1.5,
    parts: [rodPart([0, 0, -0.27], [0, 0, -0.07], 0.045), rodPart([0, 0, -0.08], [0, 0, 0], 0.028)],
  },
  {
    at: [0, 0, 0],
    roll: QUARTER,
    limit: { lower: -0.0175, upper: 3.7525, velocity: 2.61, effort: 12 },
    mass: 1.5,
    parts: [rodPart([0, 0, 0], [0.088, 0, 0], 0.04), rodPart([0, 0, -0.05], [0, 0, 0.05], 0.048)],
  },
  {
    at: [0.088, 0, 0],
    roll: QUARTER,
    limit: { lower: -2.8973, upper: 2.8973, velocity: 2.61, effort: 12 },
    mass: 0.7,
    parts: [rodPart([0, 0, -0.045], [0, 0, 0.107], 0.042)],
  },
];

const URDF = tag(
  "robot",
  { name: "afford_arm" },
  linkText("base_link", [rodPart([0, 0, 0], [0, 0, 0.14], 0.08)], { mass: 3, spread: 0.1, grey: 0.3 }),
  ...LINKS.flatMap(({ at, roll, limit, mass, parts }, index) => {
    const child = `link${index + 1}`, parent = index === 0 ? "base_link" : `link${index}`;
    return [
      linkText(child, parts, { mass, spread: 0.1, grey: 0.95 }),
      jointText(
        { name: `joint${index + 1}`, type: "revolute", parent, child },
        fromXyzRpy(at, [roll, 0, 0]),
        tag("axis", { xyz: [0, 0, 1] }),
        tag("limit", limit),
      ),
    ];
  }),
  ...gripperText(GRIPPER_PRESETS.parallel, "link7", fromXyzRpy([0, 0, 0.107], [0, 0, -QUARTER / 2])),
);

/** The arm that the simulator has unless it is given another. */
export const BUILTIN_ARM: ArmSpec = {
  urdf: `<?xml version="1.0"?>\n${URDF}\n`,
  base: "base_link",
  tip: "tool",
  gripper: GRIPPER_PRESETS.parallel,
  home: [0, -0.4, 0, -2.1, 0, 1.7, QUARTER / 2],
  table: { height: 0, area: { min: [0.28, -0.35], max: [0.7, 0.35] } },
};
