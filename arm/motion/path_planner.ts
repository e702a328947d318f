import { gapToPoint, planarDistance, type Point, radiusOf, type Vec3 } from "../../intents/geometry.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import { between, seeded } from "../../intents/random.ts";
import type { CollisionChecker } from "../collision/checker.ts";
import { LINK_MARGIN } from "../collision/convex.ts";
import { inOneColumn, Posture } from "../collision/posture.ts";
import { mayTurn } from "../grasps/slip.ts";
import { maxWidthOf } from "../grippers/gripper.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import { solveNear } from "../kinematics/inverse.ts";
import type { TopDownIk } from "../kinematics/top_down.ts";
import { add, pointingDown, subtract, unwrap, yawOf } from "../kinematics/transform.ts";
import type { Joints } from "../spec.ts";
import { superposed } from "./blending.ts";
import { crossingOf } from "./crossing.ts";
import { retimed } from "./retiming.ts";
import { partWay, rrtConnect } from "./rrt.ts";
import { atRest, durationOf, endOf, joined, pointAt, reversed, spansOf, stepsThrough, strokesOf } from "./spline.ts";
import { parameteriseTime, type ToolLimits } from "./time_parameterisation.ts";
import type { Trajectory } from "./trajectory.ts";

const PACES = {
  column: { speed: 0.6, acceleration: 3 },
  empty: { speed: 1.2, acceleration: 4 },
  loaded: { speed: 1, acceleration: 3 },
} as const satisfies Record<string, ToolLimits>;

/** A load whose centre hangs further than this under the fingers swings between them at full pace. In metres. */
const STEADY_HANG = 0.03;
/** The least share of full pace that such a load is carried at. */
const GENTLEST = 1 / 3;
/** The share of full pace at which a load that may turn between the pads is carried across. */
const TURNING_PACE = 0.6;

/** A blend may take this much of the headroom, so that no corner needs a stop. In metres. */
const CORNER_CUT = 0.002;
/** How far the gripper and its load travel above what they pass over, in metres. */
const HEADROOM = 0.02 + CORNER_CUT;
/** How far a load travels above what it would meet only if it slid, in metres. */
const LEAST_HEADROOM = LINK_MARGIN + 0.002 + CORNER_CUT;
/** The room for a blend is sampled this many times, most densely near the corner. */
const OVERLAP_STEPS = 16;
/** A straight line up is followed through poses this far apart, in metres. */
const COLUMN_STEP = 0.05;
/** How far a load may tip on a straight line across, and on one that was bent to keep it upright, in radians. */
const MOST_TILT = { straight: 0.05, bent: 0.1 };
/** A line across is bent at these shares of its length. */
const BENDS = [1, 2, 3, 4, 5].map((sixths) => sixths / 6);

/** Finds checked, timed motions for one hand in one scene: straight up, across, and straight down. */
export class PathPlanner {
  /** `across` checks the way across, for a hand that needs more room there than straight above its two ends. */
  constructor(
    readonly checker: CollisionChecker,
    readonly solver: TopDownIk,
    readonly across: CollisionChecker = checker,
  ) {}

  /** Straight up, until the gripper is above what stands around it. */
  rise(from: Joints): Trajectory | Refusal {
    const lift = parameteriseTime(this.checker.model, this.#column(from, this.#heightOver(from)), this.#pace("column"));
    return this.checker.check(lift) ?? lift;
  }

  /** The straight route over everything on the way, or else a low one. With `search`, any route when both are blocked. */
  route(from: Joints, to: Joints, { search }: { search: boolean }): Trajectory | Refusal {
    const low = [this.#heightOver(from), this.#heightOver(to)] as const;
    const high = Math.max(this.#heightOver(from, to), this.#heightOver(to, from));
    const level = [Math.max(low[0], high), Math.max(low[1], high)] as const;
    const straight = (start: Joints, end: Joints): Joints[] => [start, end];

    const first = this.#over(from, to, level, straight);
    if (!isRefusal(first)) return first;
    const second = high > Math.min(...low) ? this.#over(from, to, low, straight) : first;
    if (!isRefusal(second) || !search) return second;
    // If the RRT finds no path, the straight one is left for the check to refuse.
    const detour = (start: Joints, end: Joints) => rrtConnect(this.checker, start, end, this.#sampler(start, end));
    const around = this.#over(from, to, low, (start, end) => detour(start, end) ?? [start, end]);
    return isRefusal(around) ? second : around;
  }

  /**
   * Begins the way across while the tool still rises, and the way down before it has arrived, as far as that leaves the
   * headroom over what it passes. The corners of a detour stay, since it runs close around what it avoids.
   */
  blend(trajectory: Trajectory): Trajectory {
    const { model, hand } = this.checker, strokes = strokesOf(trajectory);
    const isColumn = strokes.map(({ points }) => {
      const [first, last] = [points[0]!, points.at(-1)!].map(({ positions }) => toolPoseOf(model.chain, positions));
      return inOneColumn(first!, last!);
    });
    const overlaps: number[] = [];
    strokes.slice(1).forEach((next, i) => {
      const stroke = strokes[i]!, most = Math.min(durationOf(stroke) - (overlaps.at(-1) ?? 0), durationOf(next));
      if (isColumn[i] === isColumn[i + 1]) overlaps.push(isColumn[i] ? most / 2 : 0);
      else if (isColumn[i]) overlaps.push(this.#overlap(reversed(stroke), next, most, !hand.grasp));
      else overlaps.push(this.#overlap(next, reversed(stroke), most, false));
    });
    const paces = [this.#pace("column"), hand.grasp ? this.#pace("loaded") : PACES.empty];
    const pace = paces.reduce((a, b) => a.speed > b.speed ? a : b);
    const blended = retimed(model, superposed(strokes, overlaps), pace);
    const isBetter = durationOf(blended) < durationOf(trajectory);
    return isBetter && !this.checker.check(blended) && !this.#checkUpright(blended) ? blended : trajectory;
  }

  /** Whether a load has the room of `across` all the way from above the start of a motion to above its end. */
  leavesRoom(trajectory: Trajectory): boolean {
    return this.across.keepsLoadClear(crossingOf(this.checker.model.chain, trajectory));
  }

  /**
   * For how many seconds a vertical stroke and a horizontal one may overlap. Both are given as leaving their corner.
   * A hand that `mayHaveLetGo` rises all the way, since its load may have come to rest higher than the scene has it.
   */
  #overlap(down: Trajectory, across: Trajectory, most: number, mayHaveLetGo: boolean): number {
    const { chain } = this.checker.model;
    const jointsAt = (stroke: Trajectory, time: number) => pointAt(stroke, stroke.points[0]!.time + time).positions;
    const corner = toolPoseOf(chain, jointsAt(down, 0)), top = corner.position[2];
    const floor = mayHaveLetGo && this.#spareAt(endOf(down)) < -CORNER_CUT ? top : -Infinity;
    const times = Array.from({ length: OVERLAP_STEPS + 1 }, (_, step) => most * (step / OVERLAP_STEPS) ** 2);
    const depths = times.map((time) => top - toolPoseOf(chain, jointsAt(down, time)).position[2]);
    let overlap = most;
    for (const [step, time] of times.entries()) {
      if (time >= overlap) break;
      // The room at each step must last from the step before it.
      const joints = jointsAt(across, times[step + 1]!), tool = toolPoseOf(chain, joints);
      if (inOneColumn(corner, tool)) continue;
      const room = CORNER_CUT + Math.max(0, Math.min(this.#spareAt(joints), tool.position[2] - floor));
      overlap = Math.min(overlap, time + (times.findLast((_, i) => depths[i]! <= room) ?? 0));
    }
    return overlap;
  }

  /** Up to one height, along a path to another, and down. */
  #over(
    from: Joints,
    to: Joints,
    heights: readonly [number, number],
    pathBetween: (start: Joints, end: Joints) => readonly Joints[],
  ): Trajectory | Refusal {
    const { checker } = this, up = this.#column(from, heights[0]), down = this.#column(to, heights[1]).toReversed();
    const lift = parameteriseTime(checker.model, up, this.#pace("column"));
    const descent = parameteriseTime(checker.model, down, this.#pace("column"));
    const blocked = checker.checkPose(down[0]!) ?? checker.check(descent) ?? checker.check(lift);
    if (blocked) return blocked;
    const path = pathBetween(up.at(-1)!, down[0]!);
    const strokes = path.slice(1).map((next, i) => this.#stroke(path[i]!, next));
    const transit = joined({ points: [atRest(path[0]!)] }, ...strokes);
    return this.across.check(transit) ?? this.#checkUpright(transit) ?? joined(lift, transit, descent);
  }

  /** A load still tips where the arm has to flip its wrist or shoulder on the way. */
  #checkUpright(transit: Trajectory): Refusal | undefined {
    const tips = (joints: Joints): boolean => this.#tips(joints, MOST_TILT.bent);
    if (!this.checker.hand.grasp || tips(transit.points[0]!.positions) || tips(endOf(transit))) return undefined;
    if (!spansOf(transit).some((span) => stepsThrough(span, 4).some(tips))) return undefined;
    return { rule: "reach", reason: "the arm cannot keep the held object upright on its way" };
  }

  #tips(joints: Joints, angle: number): boolean {
    return toolPoseOf(this.checker.model.chain, joints).rotation[2][2] > -Math.cos(angle);
  }

  #pace(kind: "column" | "loaded"): ToolLimits {
    const { grasp } = this.checker.hand, hang = grasp?.offset.position[2] ?? 0, { speed, acceleration } = PACES[kind];
    const most = kind === "loaded" && grasp && mayTurn(grasp) ? TURNING_PACE : 1;
    const share = Math.min(most, Math.max(GENTLEST, STEADY_HANG / Math.max(STEADY_HANG, hang)));
    return { speed: speed * share, acceleration: acceleration * share ** 2 };
  }

  #stroke(from: Joints, to: Joints): Trajectory {
    const { model, hand } = this.checker;
    if (!hand.grasp) return parameteriseTime(model, [from, to], PACES.empty);
    return parameteriseTime(model, this.#upright(from, to), this.#pace("loaded"));
  }

  /** The straight line between two poses that point down, bent where it would tip a load. */
  #upright(from: Joints, to: Joints): Joints[] {
    const { model } = this.checker, line = BENDS.map((share) => partWay(from, to, share));
    const tips = (joints: Joints): boolean => this.#tips(joints, MOST_TILT.straight);
    if (!line.some(tips) || tips(from) || tips(to)) return [from, to];
    const inner = line.map((joints) => {
      const tool = toolPoseOf(model.chain, joints);
      return solveNear(model, pointingDown({ position: tool.position, yaw: yawOf(tool) }), joints) ?? joints;
    });
    return [from, ...inner, to];
  }

  /** Poses that keep the gripper pointing down. An empty hand may also take any other. */
  #sampler(from: Joints, to: Joints): () => Joints | undefined {
    const { model: { chain }, hand } = this.checker, a = toolPoseOf(chain, from), b = toolPoseOf(chain, to);
    const range = Math.max(...[a, b].map(({ position }) => planarDistance(position, this.solver.pivot)));
    const rng = seeded(0, "detour");
    return () => {
      if (!hand.grasp && rng() < 0.3) return partWay(from, to, rng()).map((value) => value + between(rng, -0.8, 0.8));
      const share = rng(), spread = range * rng(), [x, y, z] = subtract(b.position, a.position);
      const stray = (least: number) => between(rng, least, spread);
      const shift: Vec3 = [stray(-spread), stray(-spread), stray(-spread / 4)];
      const position = add(add(a.position, [share * x, share * y, share * z]), shift);
      return this.solver.solve({ position, yaw: yawOf(a) + share * unwrap(yawOf(b) - yawOf(a)) }, from);
    };
  }

  /** The poses straight above one, up to a height of the tool or as near to it as the arm gets. */
  #column(foot: Joints, height: number): Joints[] {
    const { model } = this.checker, { position, rotation } = toolPoseOf(model.chain, foot);
    for (let rise = height - position[2]; rise > 0.002; rise -= Math.max(0.005, rise / 5)) {
      const steps = Math.max(2, Math.ceil(rise / COLUMN_STEP)), poses = [foot];
      for (let step = 1; step === poses.length && step <= steps; step++) {
        const aim = { position: add(position, [0, 0, rise * step / steps]), rotation };
        const next = solveNear(model, aim, poses.at(-1)!);
        if (next) poses.push(next);
      }
      if (poses.length > steps) return poses;
    }
    return [foot];
  }

  /** The height of the tool at which the gripper clears what is around a pose, and on the way to another. */
  #heightOver(joints: Joints, towards = joints): number {
    return toolPoseOf(this.checker.model.chain, joints).position[2] - this.#spareAt(joints, towards);
  }

  /** How much lower the tool could be, and still clear all that. It is negative if the tool is too low. */
  #spareAt(joints: Joints, towards = joints): number {
    const { model: { chain, spec: { gripper } }, scene, obstacles, gripperParts, hand } = this.across;
    const headroom = this.across === this.checker ? HEADROOM : LEAST_HEADROOM;
    const posture = new Posture(chain, joints), here = posture.tool.position;
    const lowest = Math.min(...gripperParts.map((part) => posture.bottomOf(part)));
    if (!posture.pointsDown && lowest > scene.table.height + HEADROOM) return 0;

    const radius = 2 * LINK_MARGIN + Math.max(
      radiusOf({ size: gripper.hand }),
      maxWidthOf(gripper) / 2 + gripper.finger[1],
      hand.grasp ? radiusOf(hand.grasp) + planarDistance(hand.grasp.offset.position, [0, 0]) : 0,
    );
    const way: Point[] = towards === joints
      ? [here]
      : [0.1, 0.3, 0.5].map((share) => toolPoseOf(chain, partWay(joints, towards, share)).position);
    const reach = radius + (way.length > 1 ? planarDistance(way[0]!, way[1]!) / 2 : 0);
    const top = obstacles.reduce((top, obstacle) => {
      // A fixed ceiling is never gone over, and a fixed wall only by a route that crosses it.
      const isAbove = (towards === joints ? obstacle.top : obstacle.bottom) > here[2];
      if (obstacle.top <= top || (obstacle.id === undefined && isAbove)) return top;
      return way.some((point) => gapToPoint(obstacle, point) < reach) ? obstacle.top : top;
    }, scene.table.height);
    return lowest - top - headroom;
  }
}
