import { distance } from "../../intents/geometry.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { Region } from "../../intents/rules.ts";
import type { Scene } from "../../intents/scene.ts";
import type { Chain } from "../kinematics/forward.ts";
import type { ArmModel } from "../model.ts";
import { peakVelocity, positionsAt, type Span, spansOf } from "../motion/spline.ts";
import type { Trajectory } from "../motion/trajectory.ts";
import { boundsOf, gapBetween, LINK_MARGIN, TOUCHING } from "./convex.ts";
import { distanceTo, nameOfObstacle, type Obstacle } from "./obstacles.ts";
import { type Part, Posture } from "./posture.ts";

/** One gap that a motion must keep open. */
export interface Clearance {
  readonly part: Part;
  /** The stages from this one to the part's own can change the gap. */
  readonly firstStage: number;
  readonly margin: number;
  /** In metres, and never more than it really is. */
  gap(posture: Posture): number;
  /** What it would mean for the gap to be too narrow in a posture. */
  breach(posture: Posture): Breach;
}

export interface Breach extends Omit<Refusal, "reason"> {
  readonly part: string;
  /** Ends the phrase "too close to". */
  readonly other: string;
}

/** The least gap between the gripper and what it reaches down among, in metres. */
export const GRIPPER_MARGIN = 0.002;

/** Past this, in metres, a rough bound on a gap serves as well as the gap. It must be above every margin. */
const FAR = 0.02;

/** `floor` is the height of the table, or -Infinity for a part that may stand on it. */
export function outerClearance(
  part: Part,
  margin: number,
  scene: Scene,
  { obstacles, floor }: { obstacles: readonly Obstacle[]; floor: number },
): Clearance {
  let nearest: Obstacle | undefined;
  function gap(posture: Posture): number {
    const centre = posture.centreOf(part), lowest = posture.bottomOf(part);
    let least = lowest - floor;
    nearest = undefined;
    for (const obstacle of obstacles) {
      if (lowest - obstacle.top >= least) continue;
      let gap = Math.max(lowest - obstacle.top, distanceTo(obstacle, centre) - part.bound);
      if (gap < Math.min(least, FAR)) gap = Math.max(gap, gapBetween(posture.place(part), obstacle.convex, FAR));
      if (gap >= least) continue;
      least = gap;
      nearest = obstacle;
    }
    return least;
  }
  function breach(posture: Posture): Breach {
    gap(posture);
    if (!nearest) return { rule: "collision", part: part.name, other: "the table" };
    const { rule, id } = nearest;
    return { rule, part: part.name, other: nameOfObstacle(scene, nearest), ...id !== undefined && { blockers: [id] } };
  }
  return { part, firstStage: 0, margin, gap, breach };
}

export function selfClearance(lower: Part, upper: Part): Clearance {
  return {
    part: upper,
    firstStage: lower.stage + 1,
    margin: LINK_MARGIN / 2,
    gap(posture) {
      const rough = distance(posture.centreOf(lower), posture.centreOf(upper)) - lower.bound - upper.bound;
      return rough > FAR ? rough : gapBetween(posture.place(lower), posture.place(upper), FAR);
    },
    breach: () => ({ rule: "collision", part: upper.name, other: lower.name }),
  };
}

/** The workspace, left open below where the table is its floor: things must be able to stand on that. */
export function workspaceOf({ spec: { rules, table } }: ArmModel): Region | undefined {
  if (!rules?.workspace) return undefined;
  const { min: [x, y, z], max } = rules.workspace;
  return { min: [x, y, z <= table.height ? -Infinity : z], max };
}

export function workspaceClearance(part: Part, workspace: Region): Clearance {
  return {
    part,
    firstStage: 0,
    margin: GRIPPER_MARGIN,
    gap(posture) {
      const { min, max } = boundsOf(posture.place(part));
      return Math.min(...min.flatMap((low, axis) => [low - workspace.min[axis]!, workspace.max[axis]! - max[axis]!]));
    },
    breach: () => ({ rule: "workspace", part: part.name, other: "the outside of the workspace" }),
  };
}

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
