import { InputError } from "../intents/errors.ts";
import type { Area, Point } from "../intents/geometry.ts";
import type { Reach } from "../intents/ports.ts";
import { BUILTIN_ARM } from "./builtin.ts";
import { spanOf } from "./capsules.ts";
import { type Equipped, ownGripper, refitted, wristOf } from "./fitting.ts";
import { type Gripper, GRIPPER_PRESETS } from "./gripper.ts";
import { findHome } from "./home.ts";
import { jointsTo, linkPosesOf, toolPoseOf } from "./kinematics.ts";
import { modelOf } from "./model.ts";
import { Planner } from "./planner.ts";
import { reachOf } from "./reach.ts";
import type { ArmSpec } from "./spec.ts";
import { norm, rotate } from "./transform.ts";
import { isMovable, parseUrdf, type Urdf } from "./urdf.ts";

/** For an arm too small to lift a longer gripper over a tower. */
const SHORT_GRIPPER: Gripper = { ...GRIPPER_PRESETS.parallel, finger: [0.016, 0.006, 0.04], hand: [0.03, 0.092, 0.01] };

/** The heights up to which the tool should point down all over the area: for towers of seven, five and three blocks. */
const TOWERS = [0.27, 0.19, 0.11];
/** The least that an area may measure outward from the base, in metres, for each of those. */
const DEPTHS = [0.2, 0.15, 0.05];
const STEP = 0.01;

/**
 * Makes any serial arm ready for the simulator. It keeps its own gripper if physics can grasp with that, and otherwise
 * gets a plain parallel one, or the preset that is asked for. Its home pose and its table's area follow from its reach.
 */
export function simulatedArm(
  text: string,
  tip: string,
  options: { gripper?: keyof typeof GRIPPER_PRESETS | undefined } = {},
): ArmSpec {
  const urdf = parseUrdf(text), wrist = wristOf(text, urdf, baseOf(urdf, tip), tip);
  const choices = options.gripper ? [() => refitted(wrist, GRIPPER_PRESETS[options.gripper!])] : [
    () => ownGripper(wrist),
    () => refitted(wrist, GRIPPER_PRESETS.parallel),
    () => refitted(wrist, SHORT_GRIPPER, { close: true }),
  ];
  for (const choice of choices) {
    const equipped = choice(), spec = equipped && setUp(equipped);
    if (spec) return spec;
  }
  throw new InputError(
    `With the tip ${
      JSON.stringify(tip)
    }, this arm cannot point a gripper straight down over enough of a table at its base. ` +
      "Check that the tip is its flange or tool, that lengths are in metres, and that z points up.",
  );
}

/** The first link that stands upright where the arm does. A file may begin with a world or a pedestal. */
function baseOf(urdf: Urdf, tip: string): string {
  const path = jointsTo(urdf, tip), first = path.findIndex(isMovable), joint = path[first];
  if (!joint) return urdf.root;
  const links = path.slice(0, first + 1).map(({ parent }) => parent).filter((link) => {
    const poses = linkPosesOf(urdf, link);
    return norm(poses.get(joint.parent)!.position) < 0.001 &&
      Math.abs(rotate(poses.get(joint.child)!.rotation, joint.axis)[2]) > 0.99;
  });
  return links.find((link) => link !== "world") ?? links[0] ?? urdf.root;
}

function setUp(equipped: Equipped): ArmSpec | undefined {
  const { table } = BUILTIN_ARM, home = findHome({ ...equipped, table });
  if (!home) return undefined;
  const planner = new Planner(modelOf({ ...equipped, table, home })), { chain } = planner.model;
  const [x, y] = toolPoseOf(chain, home).position, { pivot } = planner.solver;
  const quarters = Math.round(Math.atan2(y - pivot[1], x - pivot[0]) / (Math.PI / 2));
  const cos = Math.round(Math.cos(quarters * Math.PI / 2)), sin = Math.round(Math.sin(quarters * Math.PI / 2));
  const area = areaOf(
    reachOf(planner),
    spanOf(chain),
    ([out, left]) => [pivot[0] + out * cos - left * sin, pivot[1] + out * sin + left * cos],
  );
  return area && { ...equipped, home, table: { ...table, area } };
}

/** The largest rectangle, up to the size of the built-in arm's, over all of which the tallest towers can be built. */
function areaOf(reach: Reach, span: number, toBase: (point: Point) => Point): Area | undefined {
  const usual = BUILTIN_ARM.table.area,
    distances = Array.from({ length: Math.min(1.2 * span / STEP, 300) }, (_, i) => i * STEP);
  for (const [index, tower] of TOWERS.entries()) {
    const covers = (point: Point): boolean => {
      const [x, y] = toBase(point);
      return [tower, tower / 2, 0.02].every((z) => reach.covers([x, y, z]));
    };
    const inner = distances.find((out) => out >= span / 3 && covers([out, 0]));
    if (inner === undefined) continue;
    const outer = (distances.find((out) => out > inner && !covers([out, 0])) ?? distances.at(-1)!) - STEP;
    if (outer - inner < DEPTHS[index]!) continue;

    const sideAt = (far: number): number => Math.min(Math.sqrt(outer ** 2 - far ** 2), usual.max[1]);
    const far = distances.filter((out) =>
      out > inner && out < outer && out - inner <= usual.max[0] - usual.min[0] + 1e-9
    )
      .reduce((a, b) => (b - inner) * sideAt(b) > (a - inner) * sideAt(a) ? b : a);
    const [a, b] = [toBase([inner, -sideAt(far)]), toBase([far, sideAt(far)])];
    const corner = (
      pick: (a: number, b: number) => number,
    ): Point => [rounded(pick(a[0], b[0])), rounded(pick(a[1], b[1]))];
    return { min: corner(Math.min), max: corner(Math.max) };
  }
  return undefined;
}

const rounded = (metres: number): number => Math.round(metres * 1000) / 1000;
