import { distance } from "../../intents/geometry.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { Region } from "../../intents/rules.ts";
import type { Scene } from "../../intents/scene.ts";
import type { ArmModel } from "../model.ts";
import { boundsOf, gapBetween, LINK_MARGIN } from "./convex.ts";
import { distanceTo, nameOfObstacle, type Obstacle } from "./obstacles.ts";
import type { Part, Posture } from "./posture.ts";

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

/** What a part must keep clear of. */
interface Around {
  readonly obstacles: readonly Obstacle[];
  /** The height of the table, or -Infinity for a part that may stand on it. */
  readonly floor: number;
}

export function outerClearance(part: Part, margin: number, scene: Scene, { obstacles, floor }: Around): Clearance {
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
