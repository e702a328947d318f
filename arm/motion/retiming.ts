/** Time-optimal path parameterisation by reachability analysis (TOPP-RA), for a motion that may only be slowed down. */
import { distance } from "../../intents/geometry.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import type { ArmModel } from "../model.ts";
import { accelerationsOf, spansOf } from "./spline.ts";
import { keptWithinLimits, type ToolLimits, toolSpeedLimitOf } from "./time_parameterisation.ts";
import type { Trajectory, TrajectoryPoint } from "./trajectory.ts";

/** `|a x + b y| ≤ 1`, where x and y are the squares of the rates at which a span's start and end are played. */
type Constraint = readonly [a: number, b: number];

/** The tool's speed at a point is measured over this many seconds. */
const INSTANT = 1e-4;

/** The same path, slowed only where it would break a limit of the joints, the pace or the rules. */
export function retimed(model: ArmModel, draft: Trajectory, pace: ToolLimits): Trajectory {
  const { limits, spec: { speed: share = 1 } } = model, { points } = draft;
  const speeds = points.map((point) => toolSpeedAt(model, point)), fastest = toolSpeedLimitOf(model, pace);
  const constraints = spansOf(draft).map((span, i) => {
    const [from, to] = span, twice = 2 * (to.time - from.time), [before, after] = [speeds[i]!, speeds[i + 1]!];
    const alongPath = pace.acceleration * share ** 2 * (before + after) * twice / 2 || 1;
    const all: Constraint[] = [[-(before ** 2) / alongPath, after ** 2 / alongPath]];
    limits.forEach(({ acceleration }, joint) => {
      const most = acceleration * share ** 2, [first, last] = accelerationsOf(span, joint);
      const [start, end] = [from.velocities[joint]! / twice, to.velocities[joint]! / twice];
      all.push([(first - start) / most, start / most], [-end / most, (last + end) / most]);
    });
    return all;
  });

  const squares = points.map(({ velocities }, i) => {
    const jointRates = limits.map(({ velocity }, joint) => share * velocity / Math.abs(velocities[joint]!));
    return Math.min(1, fastest / speeds[i]!, ...jointRates) ** 2;
  });
  // The backward pass leaves room to brake, and the forward pass limits the acceleration.
  for (let i = constraints.length - 1; i >= 0; i--) {
    squares[i] = Math.min(squares[i]!, fastestEntry(constraints[i]!, squares[i + 1]!));
  }
  constraints.forEach((all, i) => {
    for (const [a, b] of all) {
      if (b !== 0) squares[i + 1] = Math.max(0, Math.min(squares[i + 1]!, 1 / Math.abs(b) - a / b * squares[i]!));
    }
  });

  const rates = squares.map(Math.sqrt);
  let time = 0;
  const slowed = points.map(({ positions, velocities, time: drafted }, i) => {
    if (i > 0) time += 2 * (drafted - points[i - 1]!.time) / (rates[i - 1]! + rates[i]!);
    return { positions, velocities: velocities.map((velocity) => velocity * rates[i]!), time };
  });
  return keptWithinLimits(model, { points: slowed });
}

/** The greatest x for which some y up to `exit` meets all constraints. */
function fastestEntry(constraints: readonly Constraint[], exit: number): number {
  let most = Infinity;
  for (const [a, b] of constraints) {
    // Where a faster entry forces a slower exit, the fastest of all would bring the arm to a halt.
    most = Math.min(most, a * b >= 0 ? 1 / Math.abs(a + b) : (1 + Math.abs(b) * exit) / Math.abs(a));
    for (const [c, d] of constraints) {
      const cross = a * d - b * c;
      if (cross > 0) most = Math.min(most, (Math.abs(b) + Math.abs(d)) / cross);
    }
  }
  return most;
}

function toolSpeedAt({ chain }: ArmModel, { positions, velocities }: TrajectoryPoint): number {
  const next = positions.map((position, joint) => position + INSTANT * velocities[joint]!);
  return distance(toolPoseOf(chain, positions).position, toolPoseOf(chain, next).position) / INSTANT;
}
