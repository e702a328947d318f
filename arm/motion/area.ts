import type { Area, Point } from "../../intents/geometry.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { spanOf } from "../kinematics/forward.ts";
import type { ArmSpec } from "../spec.ts";

/**
 * Heights that the tool should reach all over an area, for towers of seven, five and three blocks, each with the least
 * depth of table that makes it worth having. In metres.
 */
const AIMS = [{ height: 0.27, depth: 0.2 }, { height: 0.19, depth: 0.15 }, { height: 0.11, depth: 0.04 }];
/** Reach is tried at these steps outward, and no further than this, in metres. */
const STEP = 0.01, FURTHEST = 4;
/** Objects stand wholly within an area, so the tool stays at least this far from its edges. */
const RIM = 0.02;
/** An area of less than this half width has no room to park things, so it takes in ends where no tower can be built. */
const NARROW = 0.15;

/**
 * A rectangle on the side of the base where the home pose is, and no larger than the built-in arm's, all over which
 * towers can be built. Nothing if the arm reaches too little of the table. The spec's own area is not looked at.
 */
export function areaWithinReach(spec: ArmSpec): Area | undefined {
  const arm = loadArm(spec), { reach, chain } = arm;
  const [pivotX, pivotY] = arm.solver.pivot, [homeX, homeY] = arm.toolPose(spec.home).position;
  const heading = Math.round(Math.atan2(homeY - pivotY, homeX - pivotX) / (Math.PI / 2)) * Math.PI / 2;
  const pointAt = (out: number, left: number): Point => [
    pivotX + out * Math.cos(heading) - left * Math.sin(heading),
    pivotY + out * Math.sin(heading) + left * Math.cos(heading),
  ];
  const span = spanOf(chain), furthest = Math.min(1.2 * span, FURTHEST);
  const distances = Array.from({ length: furthest / STEP }, (_, i) => i * STEP);

  function ringUpTo(height: number): { inner: number; outer: number } {
    const covers = (out: number): boolean => {
      const [x, y] = pointAt(out, 0);
      return [height, height / 2, RIM].every((z) => reach.covers([x, y, spec.table.height + z]));
    };
    const inner = distances.find((out) => out >= span / 3 && covers(out)) ?? Infinity;
    return { inner, outer: (distances.find((out) => out > inner && !covers(out)) ?? distances.at(-1) ?? 0) - STEP };
  }

  for (const { height, depth } of AIMS) {
    const { inner, outer } = ringUpTo(height);
    if (outer - inner < depth - STEP / 2) continue;
    const { far, side } = largestInRing(inner, outer);
    const widened = side >= NARROW ? side : Math.max(side, Math.min(sideAt(far, ringUpTo(RIM).outer), NARROW));
    return areaBetween(pointAt(inner - RIM, -widened - RIM), pointAt(far + RIM, widened + RIM));
  }
}

/** The far edge and the half width of the largest rectangle that touches a ring's inner circle and keeps within it. */
function largestInRing(inner: number, outer: number): { far: number; side: number } {
  const { min, max } = BUILTIN_ARM.table.area, deepest = Math.min(max[0] - min[0] - 2 * RIM, outer - inner);
  const rectangles = Array.from({ length: Math.round(deepest / STEP) }, (_, i) => inner + (i + 1) * STEP)
    .map((far) => ({ far, side: Math.min(sideAt(far, outer), max[1] - RIM) }));
  return rectangles.reduce((a, b) => (b.far - inner) * b.side > (a.far - inner) * a.side ? b : a);
}

const sideAt = (far: number, radius: number): number => Math.sqrt(Math.max(radius ** 2 - far ** 2, 0));

function areaBetween(a: Point, b: Point): Area {
  const corner = (end: "min" | "max"): Point => {
    const along = (axis: 0 | 1): number => Math.round(1000 * Math[end](a[axis], b[axis])) / 1000;
    return [along(0), along(1)];
  };
  return { min: corner("min"), max: corner("max") };
}
