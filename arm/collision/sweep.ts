import type { Chain } from "../kinematics/forward.ts";
import { peakVelocity, positionsAt, type Span, spansOf } from "../motion/spline.ts";
import type { Trajectory } from "../motion/trajectory.ts";
import type { Breach, Clearance } from "./clearance.ts";
import { TOUCHING } from "./convex.ts";
import { Posture } from "./posture.ts";

/** The share of a narrow gap that must remain. */
const KEPT = 0.8;

interface Watch {
  readonly clearance: Clearance;
  /** The gap that it must keep for now. */
  margin: number;
  /** How far the part may still move before the gap must be measured again, and how far it might when it last was. */
  slack: number;
  granted: number;
  speed: number;
}

/**
 * The first clearance that a motion breaks, by conservative advancement: each gap is measured again before its part, at
 * the greatest speed that it could have, can have used up all but half the margin. So nothing between two measurements
 * is missed. A gap that is within its margin at the start need only not shrink much, and regains the margin as it opens.
 */
export function sweep(chain: Chain, motion: Trajectory, clearances: readonly Clearance[]): Breach | undefined {
  const watches = clearances.map((clearance): Watch => ({
    clearance,
    margin: TOUCHING,
    slack: 0,
    granted: 1,
    speed: 0,
  }));
  for (const span of spansOf(motion)) {
    const rates = chain.stages.map(({ source, multiplier }) => Math.abs(multiplier) * peakVelocity(span, source));
    for (const watch of watches) watch.speed = speedOf(watch.clearance, rates);
    const breach = sweepSpan(chain, span, watches);
    if (breach) return breach;
  }
  return undefined;
}

function sweepSpan(chain: Chain, span: Span, all: readonly Watch[]): Breach | undefined {
  const end = span[1].time;
  let watches = all;
  for (let time = span[0].time; time < end;) {
    const left = end - time, pressing: Watch[] = [];
    let posture: Posture | undefined, step = left;
    for (const watch of watches) {
      // Measuring when half the slack is gone lets many gaps share one posture.
      if (watch.slack <= watch.speed * left && watch.slack < watch.granted / 2) {
        posture ??= new Posture(chain, positionsAt(span, time));
        if (!measure(watch, posture)) return watch.clearance.breach(posture);
      }
      if (watch.slack > watch.speed * left) {
        watch.slack -= watch.speed * left;
        continue;
      }
      pressing.push(watch);
      step = Math.min(step, watch.slack / watch.speed);
    }
    for (const watch of pressing) watch.slack -= watch.speed * step;
    watches = pressing;
    time = step < left ? time + step : end;
  }
  return undefined;
}

function measure(watch: Watch, posture: Posture): boolean {
  const gap = watch.clearance.gap(posture);
  watch.margin = Math.min(watch.clearance.margin, Math.max(watch.margin, KEPT * gap));
  watch.slack = watch.granted = gap - watch.margin / 2;
  return gap >= watch.margin;
}

function speedOf({ part: { levers }, firstStage }: Clearance, rates: readonly number[]): number {
  let speed = 0;
  for (let stage = firstStage; stage < levers.length; stage++) speed += levers[stage]! * rates[stage]!;
  return speed;
}
