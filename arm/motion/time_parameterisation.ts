import { distance } from "../../intents/geometry.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import type { ArmModel } from "../model.ts";
import type { Joints } from "../spec.ts";
import { atRest, peakAcceleration, peakVelocity, type Span, spansOf, stepsThrough } from "./spline.ts";
import type { Trajectory, TrajectoryPoint } from "./trajectory.ts";

/** Limits on the tool at full speed, in m/s and m/s². */
export interface ToolLimits {
  readonly speed: number;
  readonly acceleration: number;
}

/** Points closer than this in time tell a controller nothing, in seconds. */
const LEAST_SPAN = 0.02;
/** The tool's speed is measured over steps this long in seconds, and between them it can be a little higher. */
const SPEED_STEP = 0.04;
const SPEED_ALLOWANCE = 1.06;

/**
 * Times a stroke from rest to rest through evenly spaced waypoints: it speeds up evenly, cruises and slows down
 * evenly, as fast as the joints, the pace, the rules and the arm's share of full speed allow.
 */
export function parameteriseTime(model: ArmModel, waypoints: readonly Joints[], pace: ToolLimits): Trajectory {
  const { limits, spec: { speed: share = 1 } } = model;
  const first = waypoints[0]!, last = waypoints.at(-1)!;
  const travel = first.map((_, joint) => rateOf(waypoints, (a, b) => Math.abs(a[joint]! - b[joint]!)));
  if (Math.max(...travel) < 1e-6) return { points: [atRest(first)] };

  const tools = [0, 0.25, 0.5, 0.75, 1].map((at) => toolPoseOf(model.chain, curveAt(waypoints, at).positions).position);
  const length = rateOf(tools, distance);
  const jointRates = limits.map(({ velocity }, joint) => share * velocity / travel[joint]!);
  const velocity = Math.min(toolSpeedLimitOf(model, pace) / length, ...jointRates);
  const acceleration = share ** 2 *
    Math.min(pace.acceleration / length, ...limits.map(({ acceleration }, joint) => acceleration / travel[joint]!));

  const moments = trapezoid(velocity, acceleration, waypoints.length - 1);
  const inner = moments.slice(1, -1).map(({ time, progress, rate }): TrajectoryPoint => {
    const { positions, slopes } = curveAt(waypoints, progress);
    return { positions, velocities: slopes.map((slope) => slope * rate), time };
  });
  const draft = { points: [atRest(first), ...inner, atRest(last, moments.at(-1)!.time)] };
  return keptWithinLimits(model, draft, LEAST_SPAN);
}

export const toolSpeedLimitOf = ({ spec: { speed: share = 1, rules } }: ArmModel, pace: ToolLimits): number =>
  Math.min(pace.speed * share, rules?.max_speed ?? Infinity);

/** A draft rests on estimates. What the controller will follow is measured, and slowed until it keeps every limit. */
export function keptWithinLimits(model: ArmModel, draft: Trajectory, leastSpan = 0): Trajectory {
  const { limits, spec: { speed: share = 1, rules } } = model;
  const excess = spansOf(draft).flatMap((span) => [
    leastSpan / (span[1].time - span[0].time),
    ...rules?.max_speed ? [peakToolSpeed(model, span) / rules.max_speed] : [],
    ...limits.map(({ velocity }, joint) => peakVelocity(span, joint) / (share * velocity)),
    ...limits.map(({ acceleration }, joint) => Math.sqrt(peakAcceleration(span, joint) / acceleration) / share),
  ]);
  const factor = Math.max(1, ...excess);
  const slowed = ({ positions, velocities, time }: TrajectoryPoint) => ({
    positions,
    velocities: velocities.map((velocity) => velocity / factor),
    time: time * factor,
  });
  return { points: draft.points.map(slowed) };
}

/** The steepest change between evenly spaced values, for each unit of progress from the first to the last. */
function rateOf<T>(values: readonly T[], change: (a: T, b: T) => number): number {
  return (values.length - 1) * Math.max(0, ...values.slice(1).map((value, index) => change(value, values[index]!)));
}

/** The moments of a trapezoid profile from progress 0 to 1: its corners, and enough between to follow `pieces` bends. */
function trapezoid(velocity: number, acceleration: number, pieces: number) {
  const peak = Math.min(velocity, Math.sqrt(acceleration)), ramp = Math.max(peak / acceleration, LEAST_SPAN);
  const cruises = 1 / peak - ramp >= LEAST_SPAN;
  const rise = cruises ? ramp : (1 / peak + ramp) / 2, duration = cruises ? ramp + 1 / peak : 2 * rise;
  const top = 1 / (duration - rise), risen = top * rise / 2;

  const steps = (share: number): number[] => {
    const count = Math.max(1, Math.ceil(share * pieces - 1e-9));
    return Array.from({ length: count }, (_, step) => (step + 1) / count);
  };
  const rising = [0, ...steps(risen)].map((at) => ({ time: at * rise, progress: at ** 2 * risen, rate: at * top }));
  const cruising = (cruises ? steps(1 - 2 * risen) : []).map((at) => ({
    time: rise + at * (duration - 2 * rise),
    progress: risen + at * (1 - 2 * risen),
    rate: top,
  }));
  const falling = rising.toReversed().slice(1)
    .map(({ time, progress, rate }) => ({ time: duration - time, progress: 1 - progress, rate }));
  return [...rising, ...cruising, ...falling];
}

/** The polynomial through the four waypoints nearest to `progress`, or through all if they are fewer, and its slope. */
function curveAt(waypoints: readonly Joints[], progress: number): { positions: Joints; slopes: Joints } {
  const pieces = waypoints.length - 1, start = Math.max(0, Math.min(Math.floor(progress * pieces) - 1, pieces - 3));
  const near = waypoints.slice(start, start + 4), x = progress * pieces - start;
  const positions = near[0]!.map(() => 0), slopes = [...positions];
  near.forEach((waypoint, index) => {
    let weight = 1, slope = 0;
    for (let other = 0; other < near.length; other++) {
      if (other === index) continue;
      slope = (slope * (x - other) + weight) / (index - other);
      weight *= (x - other) / (index - other);
    }
    waypoint.forEach((value, joint) => {
      positions[joint]! += weight * value;
      slopes[joint]! += slope * value * pieces;
    });
  });
  return { positions, slopes };
}

function peakToolSpeed({ chain }: ArmModel, span: Span): number {
  const duration = span[1].time - span[0].time, count = Math.min(Math.max(12, Math.ceil(duration / SPEED_STEP)), 48);
  const tools = [span[0].positions, ...stepsThrough(span, count)].map((joints) => toolPoseOf(chain, joints).position);
  return SPEED_ALLOWANCE * rateOf(tools, distance) / duration;
}
