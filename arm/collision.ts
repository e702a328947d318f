import { planarDistance } from "../intents/geometry.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Scene } from "../intents/scene.ts";
import { type Breach, type Clearance, GRIPPER_MARGIN, obstacleClearance, selfClearance } from "./clearance.ts";
import { tableClearance, workspaceClearance, workspaceOf } from "./clearance.ts";
import { gapBetween, lowestOf } from "./convex.ts";
import { framesOf, toolPoseOf } from "./kinematics.ts";
import { brokenLimit } from "./limits.ts";
import { fingerParts, heldPart, LINK_MARGIN, type Model, type Part, placed } from "./model.ts";
import { distanceTo, fixedObstaclesOf, type Obstacle, obstaclesOf } from "./obstacles.ts";
import type { ArmState, Trajectory } from "./plan.ts";
import type { Joints } from "./spec.ts";
import { endOf, peakVelocity, positionsAt, rangeOf, spansOf, strokesOf } from "./spline.ts";
import { dot, type Transform } from "./transform.ts";

/** What the fingers are doing during a motion. */
export type Hand = Omit<ArmState, "joints">;

/** Nearer than this is taken for touching, in metres. */
const TOUCHING = 0.001;

/** By how much perception may have an object sunk into what it stands on or beside, in metres. */
export const SINKING = 0.012;

/** Checks poses and motions of the arm, with one hand, in one scene. */
export class Checker {
  readonly obstacles: readonly Obstacle[];
  /** The hand, the fingers and what they hold. */
  readonly gripperParts: readonly Part[];
  readonly #parts: readonly Part[];
  readonly #always: readonly Clearance[];
  readonly #inTransit: readonly Clearance[];

  constructor(readonly model: Model, readonly scene: Scene, readonly hand: Hand) {
    const { width, grasp } = hand, { parts, cores, pairs, chain } = model, workspace = workspaceOf(model);
    const objects = scene.objects.filter(({ id }) => id !== grasp?.object);
    this.obstacles = [...objects.flatMap(obstaclesOf), ...fixedObstaclesOf(model.spec)];

    const loose = [...fingerParts(model, width), ...grasp ? [heldPart(model, grasp)] : []];
    this.#parts = [...parts.filter(({ stage }) => stage >= 0), ...loose];
    this.gripperParts = this.#parts.filter(({ role }) => role !== "link");
    const behindWrist = cores.filter(({ stage }) => stage < chain.stages.length - 3);
    this.#always = [
      ...pairs.map(([lower, upper]) => selfClearance(lower, upper)),
      ...behindWrist.flatMap((lower) => loose.map((upper) => selfClearance(lower, upper))),
      ...workspace ? this.gripperParts.map((part) => workspaceClearance(part, workspace)) : [],
    ];
    this.#inTransit = [...this.#always, ...this.#parts.flatMap((part) => this.#around(part, LINK_MARGIN))];
  }

  /** Whether a motion may begin here, if need be by rising straight out of what the fingers touch. */
  checkStart(joints: Joints): Refusal | undefined {
    const { limits, chain } = this.model, broken = brokenLimit(limits, joints);
    if (broken) {
      const { name, lower, upper } = broken, value = joints[limits.indexOf(broken)];
      const cure = `Jog it to between ${lower.toFixed(3)} and ${upper.toFixed(3)}`;
      return { rule: "start", reason: `the joint ${JSON.stringify(name)} is at ${value}, past its limits. ${cure}` };
    }
    const frames = framesOf(chain, joints);
    const clearances = pointsDown(frames.at(-1)!) ? this.#inColumn(frames) : this.#inTransit;
    const breach = clearances.find((clearance) => clearance.gap(frames) < TOUCHING)?.breach(frames);
    if (!breach) return undefined;
    return { rule: "start", reason: `${breach.part} is too close to ${breach.other}. Jog it up and away from there` };
  }

  /** Whether the arm may pass through a pose. */
  checkPose(joints: Joints): Refusal | undefined {
    return breachAt(this.#inTransit, framesOf(this.model.chain, joints));
  }

  /** Whether the fingers may move to another width, here. */
  checkFingers(joints: Joints, width: number): Refusal | undefined {
    if (Math.abs(width - this.hand.width) < 2 * TOUCHING) return undefined;
    const swept = fingerParts(this.model, this.hand.width, width), workspace = workspaceOf(this.model);
    return breachAt([
      ...swept.flatMap((part) => this.#around(part, TOUCHING)),
      ...workspace ? swept.map((part) => workspaceClearance(part, workspace)) : [],
    ], framesOf(this.model.chain, joints));
  }

  /** Checks all of a motion, and not just samples of it. `fromStart` says that the arm is at its first point now. */
  check(trajectory: Trajectory, { fromStart = false } = {}): Refusal | undefined {
    const start = fromStart ? framesOf(this.model.chain, trajectory.points[0]!.positions) : undefined;
    for (const stroke of strokesOf(trajectory)) {
      const refusal = this.#checkLimits(stroke) ?? this.#sweep(stroke, this.#clearancesOf(stroke), start);
      if (refusal) return refusal;
    }
    return undefined;
  }

  #checkLimits(stroke: Trajectory): Refusal | undefined {
    const spans = spansOf(stroke);
    const broken = this.model.limits.find(({ lower, upper }, joint) =>
      spans.map((span) => rangeOf(span, joint)).some(([low, high]) => !(low >= lower && high <= upper))
    );
    return broken && { rule: "reach", reason: `the joint ${JSON.stringify(broken.name)} would pass its limits` };
  }

  #clearancesOf(stroke: Trajectory): readonly Clearance[] {
    const { chain } = this.model, tools = stroke.points.map(({ positions }) => toolPoseOf(chain, positions));
    const first = tools[0]!, rises = first.position[2] < tools.at(-1)!.position[2];
    const upright = pointsDown(first) &&
      tools.every(({ position, rotation }) =>
        planarDistance(position, first.position) < TOUCHING && dot(rotation[0], first.rotation[0]) > 0.9999
      );
    if (!upright) return this.#inTransit;
    return this.#inColumn(framesOf(chain, rises ? stroke.points[0]!.positions : endOf(stroke)), rises);
  }

  /**
   * The clearances straight above a pose. What is held may touch what it stands on or beside there, and fingers may
   * rise out of what they touch: all things are upright boxes, so going straight up meets no more of them.
   */
  #inColumn(foot: readonly Transform[], rises = true): Clearance[] {
    const around = this.#parts.flatMap((part) => {
      if (part.role === "link") return this.#around(part, LINK_MARGIN);
      if (part.role === "hand" || (part.role === "finger" && !rises)) return this.#around(part, GRIPPER_MARGIN);
      const convex = placed(part, foot), { position } = convex.pose, lowest = lowestOf(convex);
      const touches = (obstacle: Obstacle): boolean =>
        obstacle.id !== undefined && obstacle.bottom < position[2] &&
        distanceTo(obstacle, position) < part.bound + LINK_MARGIN &&
        gapBetween(convex, obstacle.convex, LINK_MARGIN) < 2 * GRIPPER_MARGIN;
      const onTable = Math.abs(lowest - this.scene.table.height) < SINKING;
      return this.#around(part, GRIPPER_MARGIN, this.obstacles.filter((obstacle) => !touches(obstacle)), onTable);
    });
    return [...this.#always, ...around];
  }

  #around(
    part: Part,
    margin: number,
    obstacles = this.obstacles,
    onTable = this.model.grounded.has(part),
  ): Clearance[] {
    const clearance = obstacleClearance(part, obstacles, margin, this.scene);
    return onTable ? [clearance] : [clearance, tableClearance(part, this.scene.table.height, margin)];
  }

  /**
   * Conservative advancement: a gap is measured again before the part, at the greatest speed that it could have, can
   * have used up all but half the margin. A gap that is narrow at `start` already need only not shrink much more.
   */
  #sweep(stroke: Trajectory, clearances: readonly Clearance[], start?: readonly Transform[]): Refusal | undefined {
    const { chain } = this.model;
    const watches = clearances.map((clearance) => ({ clearance, margin: clearance.margin, slack: 0, speed: 0 }));
    for (const span of spansOf(stroke)) {
      const rates = chain.stages.map(({ source, multiplier }) => Math.abs(multiplier) * peakVelocity(span, source));
      for (const watch of watches) watch.speed = speedOf(watch.clearance, rates);
      for (let time = span[0].time; time < span[1].time;) {
        let frames: Transform[] | undefined, step = span[1].time - time;
        for (const watch of watches) {
          const { clearance } = watch;
          if (watch.slack < watch.margin / 2) {
            frames ??= framesOf(chain, positionsAt(span, time));
            const gap = clearance.gap(frames);
            if (gap < watch.margin && start) {
              watch.margin = Math.min(watch.margin, Math.max(0.8 * clearance.gap(start), TOUCHING));
            }
            if (!(gap >= watch.margin)) return refusalOf(clearance.breach(frames));
            watch.slack = gap - watch.margin / 2;
          }
          step = Math.min(step, watch.slack / watch.speed);
        }
        for (const watch of watches) watch.slack -= watch.speed * step;
        time += step;
      }
    }
    return undefined;
  }
}

export const pointsDown = ({ rotation }: Transform): boolean => rotation[2][2] < -0.99;

function speedOf({ part: { levers }, firstStage }: Clearance, rates: readonly number[]): number {
  let speed = 0;
  for (let stage = firstStage; stage < levers.length; stage++) speed += levers[stage]! * rates[stage]!;
  return speed;
}

function breachAt(clearances: readonly Clearance[], frames: readonly Transform[]): Refusal | undefined {
  const narrow = clearances.find((clearance) => clearance.gap(frames) < clearance.margin);
  return narrow && refusalOf(narrow.breach(frames));
}

function refusalOf({ part, other, ...refusal }: Breach): Refusal {
  return { ...refusal, reason: `${part} would come too close to ${other}` };
}
