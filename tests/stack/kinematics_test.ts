import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { chainOf, linkPosesOf, toolPoseOf } from "../../arm/kinematics/forward.ts";
import { simulatedArm } from "../../arm/simulated.ts";
import { TEST_ARMS } from "../../arm/test_arms.ts";
import { tag } from "../../arm/urdf/text.ts";
import { isMovable, parseUrdf } from "../../arm/urdf/urdf.ts";
import { between, seeded } from "../../intents/random.ts";
import { pythonWith } from "./programs.ts";

/** Left to itself, yourdfpy would bring a whole mesh toolkit. */
const ORACLE = ["--no-deps", "yourdfpy==0.0.60", "trimesh", "numpy", "lxml", "six"];

const rng = seeded(1);
const three = (range) => [0, 1, 2].map(() => between(rng, -range, range));

/** Joints of every kind at any angle to each other, one of them a mimic, on a root that is not the base. */
function crookedArm() {
  const types = [
    "fixed",
    "revolute",
    "continuous",
    "prismatic",
    "revolute",
    "fixed",
    "revolute",
    "revolute",
    "continuous",
    "fixed",
  ];
  const joints = types.map((type, index) => {
    const axis = three(1);
    return tag(
      "joint",
      { name: `j${index}`, type },
      tag("parent", { link: `l${index}` }),
      tag("child", { link: `l${index + 1}` }),
      tag("origin", { xyz: three(0.3), rpy: three(4) }),
      tag("axis", { xyz: axis.map((part) => part / Math.hypot(...axis)) }),
      tag("limit", { lower: -2, upper: 2, effort: 1, velocity: 1 }),
      ...index === 6 ? [tag("mimic", { joint: "j4", multiplier: -0.7, offset: 0.2 })] : [],
    );
  });
  const links = Array.from({ length: types.length + 1 }, (_, index) => tag("link", { name: `l${index}` }));
  return { name: "crooked", urdf: tag("robot", { name: "crooked" }, ...links, ...joints), base: "l1", tip: "l10" };
}

/** AFFORD_TEST_ARMS may name a folder of more arms, as the suite `arms` takes. */
function armsIn(folder) {
  return JSON.parse(Deno.readTextFileSync(join(folder, "index.json"))).map(({ file, tipLink }) => {
    const urdf = Deno.readTextFileSync(join(folder, file));
    return { name: file, urdf, base: parseUrdf(urdf).root, tip: tipLink };
  });
}

function randomPose({ joints }) {
  const driven = joints.filter((joint) => isMovable(joint) && !joint.mimic);
  return Object.fromEntries(
    driven.map(({ name, lower, upper }) => [name, between(rng, Math.max(lower, -9), Math.min(upper, 9))]),
  );
}

function difference({ position, rotation }, matrix) {
  return Math.max(
    ...[...rotation, position].flatMap((column, j) => column.map((value, i) => Math.abs(value - matrix[i][j]))),
  );
}

Deno.test("forward kinematics agrees with yourdfpy to 1e-6, for every link", async () => {
  const python = await pythonWith("kinematics", ORACLE), folder = Deno.env.get("AFFORD_TEST_ARMS");
  const arms = [
    { name: "built-in", ...BUILTIN_ARM },
    { name: "with a 2F-85", ...simulatedArm(TEST_ARMS.six, "flange", { gripper: "robotiq_2f_85" }) },
    ...Array.from({ length: 3 }, crookedArm),
    ...folder ? armsIn(folder) : [],
  ].map((arm) => ({ ...arm, poses: Array.from({ length: 20 }, () => randomPose(parseUrdf(arm.urdf))) }));
  const script = join(import.meta.dirname, "kinematics_oracle.py");
  const answers = JSON.parse(execFileSync(python, [script], { input: JSON.stringify(arms), maxBuffer: 1e9 }));

  arms.forEach((arm, index) => {
    const urdf = parseUrdf(arm.urdf), chain = chainOf(urdf, arm);
    const worst = Math.max(...arm.poses.flatMap((values, pose) => {
      const expected = answers[index][pose], tool = toolPoseOf(chain, chain.joints.map(({ name }) => values[name]));
      return [[arm.tip, tool], ...linkPosesOf(urdf, arm.base, values)].map(([link, ours]) =>
        difference(ours, expected[link])
      );
    }));
    console.log(`${arm.name}: ${worst.toExponential(1)}`);
    assert.ok(worst < 1e-6, arm.name);
  });
});
