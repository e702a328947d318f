import { isOver } from "../../intents/geometry.ts";
import type { Refusal } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import { brokenLimit } from "../kinematics/limits.ts";
import { type ArmModel, fingerParts, fixedObstaclesOf, heldPart } from "../model.ts";
import { rangeOf, spansOf, strokesOf } from "../motion/spline.ts";
import type { ArmState, Trajectory } from "../motion/trajectory.ts";
import type { Joints } from "../spec.ts";
import { GRIPPER_MARGIN, outerClearance, selfClearance, workspaceClearance, workspaceOf } from "./clearance.ts";
import type { Breach, Clearance } from "./clearance.ts";
import { type Convex, gapBetween, LINK_MARGIN, lowestOf, TOUCHING } from "./convex.ts";
import { distanceTo, type Obstacle, obstaclesOf } from "./obstacles.ts";
import { inOneColumn, type Part, Posture } from "./posture.ts";
import { sweep } from "./sweep.ts";

/** What the fingers are doing during a motion. */
export type HandState = Omit<ArmState, "joints">;

/** By how much perception may have an object sunk into what it stands on or beside, in metres. */
export const SINKING = 0.012;
/** How deep a load may graze a neighbour on its way down, in metres. */
const GRAZING = 0.002;

/** Checks poses and motions of the arm, with one hand, in one scene. */
export class CollisionChecker {
  readonly obstacles: readonly Obstacle[];
  /** The hand, the fingers and what they hold. */
  readonly gripperParts: readonly Part[];
  /** Those of the links, and of the gripper with the arm and the workspace. */
  readonly #always: readonly Clearance[];
  readonly #inTransit: readonly Clearance[];

  constructor(readonly model: ArmModel, readonly scene: Scene, readonly hand: HandState) {
    const { width, grasp } = hand, { parts, cores, pairs, chain, grounded } = model, workspace = workspaceOf(model);
    const objects = scene.objects.filter(({ id }) => id !== grasp?.object);
    this.obstacles = [...objects.flatMap(obstaclesOf), ...fixedObstaclesOf(model), ...model.surroundings.movable];

    const loose = [...fingerParts(model, width), ...grasp ? [heldPart(model, grasp)] : []];
    this.gripperParts = [...parts.filter(({ role }) => role === "hand"), ...loose];
    const links = parts.filter(({ role, stage }) => role === "link" && stage >= 0);
    const behindWrist = cores.filter(({ stage }) => stage < chain.stages.length - 3);
    this.#always = [
      ...pairs.map(([lower, upper]) => selfClearance(lower, upper)),
      ...behindWrist.flatMap((lower) => loose.map((upper) => selfClearance(lower, upper))),
      ...workspace ? this.gripperParts.map((part) => workspaceClearance(part, workspace)) : [],
      ...links.map((part) =>
        this.#around(part, LINK_MARGIN, { obstacles: this.#against(part), onTable: grounded.has(part) })
      ),
    ];
    this.#inTransit = [...this.#always, ...this.gripperParts.map((part) => this.#around(part, LINK_MARGIN))];
  }

  /** Whether a motion may begin here, if need be by rising straight out of what the fingers touch. */
  checkStart(joints: Joints): Refusal | undefined {
    const { limits, chain } = this.model, broken = brokenLimit(limits, joints);
    if (broken) {
      const { name, lower, upper } = broken, value = joints[limits.indexOf(broken)];
      const cure = `Jog it to between ${lower.toFixed(3)} and ${upper.toFixed(3)}`;
      return { rule: "start", reason: `the joint ${JSON.stringify(name)} is at ${value}, past its limits. ${cure}` };
    }
    const posture = new Posture(chain, joints);
    const clearances = posture.pointsDown ? this.#inColumn(posture) : this.#inTransit;
    const breach = clearances.find((clearance) => clearance.gap(posture) < TOUCHING)?.breach(posture);
    if (!breach) return undefined;
    return { rule: "start", reason: `${breach.part} is too close to ${breach.other}. Jog it up and away from there` };
  }

  /** Whether the arm may pass through a pose. */
  checkPose(joints: Joints): Refusal | undefined {
    return breachAt(this.#inTransit, new Posture(this.model.chain, joints));
  }

  /** Whether the fingers may move to another width, here. */
  checkFingers(joints: Joints, width: number): Refusal | undefined {
    if (Math.abs(width - this.hand.width) < 2 * TOUCHING) return undefined;
    const swept = fingerParts(this.model, this.hand.width, width), workspace = workspaceOf(this.model);
    return breachAt([
      ...swept.map((part) => this.#around(part, TOUCHING)),
      ...workspace ? swept.map((part) => workspaceClearance(part, workspace)) : [],
    ], new Posture(this.model.chain, joints));
  }

  /** Checks all of a motion, and not just samples of it. */
  check(trajectory: Trajectory): Refusal | undefined {
    for (const stroke of strokesOf(trajectory)) {
      const refusal = this.#checkLimits(stroke);
      if (refusal) return refusal;
      for (const [stretch, clearances] of this.#stretchesOf(stroke)) {
        const breach = sweep(this.model.chain, stretch, clearances);
        if (breach) return refusalOf(breach);
      }
    }
    return undefined;
  }

  /** Checks the slow stroke of a push, in which the gripper passes as close to things as when it reaches down. */
  checkStroke(stroke: Trajectory): Refusal | undefined {
    const clearances = [...this.#always, ...this.gripperParts.map((part) => this.#around(part, GRIPPER_MARGIN))];
    const breach = sweep(this.model.chain, stroke, clearances);
    return this.#checkLimits(stroke) ?? (breach && refusalOf(breach));
  }

  /** Whether what is held keeps the margin of transit all through a motion. */
  keepsLoadClear(motion: Trajectory): boolean {
    const load = this.gripperParts.filter(({ role }) => role === "held");
    return !sweep(this.model.chain, motion, load.map((part) => this.#around(part, LINK_MARGIN)));
  }

  #checkLimits(stroke: Trajectory): Refusal | undefined {
    const spans = spansOf(stroke);
    const broken = this.model.limits.find(({ lower, upper }, joint) =>
      spans.map((span) => rangeOf(span, joint)).some(([low, high]) => !(low >= lower && high <= upper))
    );
    return broken && { rule: "reach", reason: `the joint ${JSON.stringify(broken.name)} would pass its limits` };
  }

  /** A stroke may rise straight up at its start, and go straight down at its end. Each stretch has its own clearances. */
  #stretchesOf({ points }: Trajectory): [Trajectory, readonly Clearance[]][] {
    const { chain } = this.model, tools = points.map(({ positions }) => toolPoseOf(chain, positions));
    const last = points.length - 1, isBelow = (a: number, b: number) => tools[a]!.position[2] < tools[b]!.position[2];
    const leaves = tools.findIndex((tool) => !inOneColumn(tools[0]!, tool));
    const enters = tools.findLastIndex((tool) => !inOneColumn(tools[last]!, tool));
    const riseTop = leaves < 0 ? last : Math.max(0, leaves - 1), descentTop = Math.min(last, enters + 1);
    const start = isBelow(0, riseTop) ? riseTop : 0;
    const end = isBelow(last, descentTop) ? Math.max(start, descentTop) : last;
    const stretch = (from: number, to: number) => ({ points: points.slice(from, to + 1) });
    const column = (foot: number) => this.#inColumn(new Posture(chain, points[foot]!.positions), foot === 0);
    const stretches: [Trajectory, readonly Clearance[]][] = [];
    if (start > 0) stretches.push([stretch(0, start), column(0)]);
    if (end > start) stretches.push([stretch(start, end), this.#inTransit]);
    if (last > end) stretches.push([stretch(end, last), column(last)]);
    return stretches;
  }

  /**
   * The clearances straight above a pose. What is held may touch what it stands on or beside there, and fingers may
   * rise out of what they touch: all things are upright boxes, so going straight up meets no more of them. On the way
   * down, what is held may only graze.
   */
  #inColumn(foot: Posture, rises = true): Clearance[] {
    const around = this.gripperParts.map((part) => {
      if (part.role !== "held" && !rises) return this.#around(part, GRIPPER_MARGIN);
      if (part.role === "hand") {
        const obstacles = this.obstacles.filter((it) => !this.#standsBetweenFingers(it, foot));
        return this.#around(part, GRIPPER_MARGIN, { obstacles });
      }
      const convex = foot.place(part), { position } = convex.pose, lowest = lowestOf(convex);
      const touches = (obstacle: Obstacle): boolean =>
        obstacle.id !== undefined && obstacle.bottom < position[2] &&
        distanceTo(obstacle, position) < part.bound + LINK_MARGIN &&
        gapBetween(convex, obstacle.convex, LINK_MARGIN) < 2 * GRIPPER_MARGIN &&
        (rises || gapBetween(coreOf(convex), obstacle.convex, TOUCHING) > 0);
      const onTable = Math.abs(lowest - this.scene.table.height) < SINKING;
      return this.#around(part, GRIPPER_MARGIN, { obstacles: this.obstacles.filter((it) => !touches(it)), onTable });
    });
    return [...this.#always, ...around];
  }

  /** The upright box around a load that was let go aslant reaches into the hand, and the load does not. */
  #standsBetweenFingers(obstacle: Obstacle, { tool: { position } }: Posture): boolean {
    return obstacle.id !== undefined && !this.hand.grasp && obstacle.pose.position[2] < position[2] &&
      isOver(obstacle, position);
  }

  /** What a link must keep clear of. */
  #against(part: Part): readonly Obstacle[] {
    const { grounded, mounts, surroundings } = this.model, mount = mounts.get(part);
    const all = grounded.has(part) ? [...this.obstacles, ...surroundings.buried] : this.obstacles;
    return mount ? all.filter((obstacle) => !mount.has(obstacle)) : all;
  }

  #around(part: Part, margin: number, { obstacles = this.obstacles, onTable = false } = {}): Clearance {
    const floor = onTable ? -Infinity : this.scene.table.height;
    return outerClearance(part, margin, this.scene, { obstacles, floor });
  }
}

/** A held shape, less what may graze on every side. */
function coreOf({ shape, pose }: Convex): Convex {
  const less = (length: number): number => Math.max(length - 2 * GRAZING, 0);
  if (shape.kind === "cylinder") {
    return { shape: { ...shape, radius: less(2 * shape.radius) / 2, length: less(shape.length) }, pose };
  }
  if (shape.kind !== "box") return { shape, pose };
  return { shape: { kind: "box", size: [less(shape.size[0]), less(shape.size[1]), less(shape.size[2])] }, pose };
}

function breachAt(clearances: readonly Clearance[], posture: Posture): Refusal | undefined {
  const narrow = clearances.find((clearance) => clearance.gap(posture) < clearance.margin);
  return narrow && refusalOf(narrow.breach(posture));
}

function refusalOf({ part, other, ...refusal }: Breach): Refusal {
  return { ...refusal, reason: `${part} would come too close to ${other}` };
}
