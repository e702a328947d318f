import { type Pose, topOf, type Vec3 } from "../../intents/geometry.ts";
import { intendedScene, nameOf, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal } from "../../intents/ports.ts";
import { type Id, objectOf, type Scene } from "../../intents/scene.ts";
import { CollisionChecker, type HandState } from "../collision/checker.ts";
import { GRIPPER_MARGIN } from "../collision/clearance.ts";
import { GripperFootprint } from "../grasps/footprint.ts";
import {
  graspAt,
  graspPlacePairsOf,
  placeWaypointsOf,
  SWIVEL_COST,
  type Waypoint,
  waysRound,
} from "../grasps/grasp.ts";
import { mostSlideOf, mostSwingOf, reachingDown } from "../grasps/slip.ts";
import { fingertipAt, palmOf } from "../grippers/gripper.ts";
import { toolPoseOf } from "../kinematics/forward.ts";
import { nearestTurns } from "../kinematics/inverse.ts";
import { readyPoseOf } from "../kinematics/ready.ts";
import { type ToolTarget, TopDownIk } from "../kinematics/top_down.ts";
import { add, compose, pointingDown, yawOf } from "../kinematics/transform.ts";
import type { ArmModel } from "../model.ts";
import type { Joints } from "../spec.ts";
import { PathPlanner } from "./path_planner.ts";
import { strokesOf } from "./spline.ts";
import type { ArmState, Grasp, OptionPlan, PlacePlan, Trajectory } from "./trajectory.ts";

/** One way to do something, which may search by RRT if asked to. */
type Way<T> = (options: { search: boolean }) => T | Refusal;

/** Metres of a grasp's cost that are worth one radian less of turning the wrist. */
const TWIST_COST = 0.002;
/** An RRT takes a while to find a path, or to give up. */
const MAX_SEARCHES = 2;
const HOVER_HEIGHT = 0.04;

/** Turns options into motions. */
export class MotionPlanner {
  readonly solver: TopDownIk;
  readonly footprint: GripperFootprint;

  constructor(readonly model: ArmModel) {
    this.solver = new TopDownIk(model, readyPoseOf(model, model.spec));
    this.footprint = new GripperFootprint(model, this.solver);
  }

  /** A whole pick and place, with an empty hand. */
  planOption(state: ArmState, scene: Scene, option: Option): OptionPlan | Refusal {
    if (state.grasp) return { rule: "grasp", reason: `the gripper still holds ${nameOf(scene, state.grasp.object)}` };
    const here = new CollisionChecker(this.model, scene, state);
    const pairs = here.checkStart(state.joints) ?? graspPlacePairsOf(this.footprint, scene, option);
    if (isRefusal(pairs)) return pairs;

    const ways = pairs.flatMap(waysRound)
      .map((pair) => ({ ...pair, cost: pair.cost + this.#twistCost(state.joints, pair.pick, pair.place) }))
      .sort((a, b) => a.cost - b.cost);
    return firstOf(ways.map(({ pick: from, place: to, hold }): Way<OptionPlan> => (options) => {
      const joints = this.#pickJoints(state.joints, from.tool, to.tool);
      if (!joints) return outOfReach(nameOf(scene, option.object), from.tool);
      const grasp = graspAt(scene, option.object, pointingDown(from.tool), hold), { opening } = from;
      // Before a wall is grasped, the fingers are shut once on nothing.
      const rest = (grasp.wall && here.checkFingers(state.joints, 0)) ?? here.checkFingers(state.joints, opening) ??
        this.#placing(joints, grasp, scene, option, to)(options);
      if (isRefusal(rest)) return rest;
      const approach = this.#paths(scene, { width: opening }).route(state.joints, joints, options);
      return isRefusal(approach) ? approach : { opening, approach, grasp, ...rest };
    }));
  }

  /** Puts down what is held. */
  planPlace(state: ArmState & { readonly grasp: Grasp }, scene: Scene, option: Option): PlacePlan | Refusal {
    const { joints, grasp } = state;
    const waypoints = this.checkStart(state, scene) ?? placeWaypointsOf(this.footprint, scene, option, grasp);
    if (isRefusal(waypoints)) return waypoints;
    const cost = (waypoint: Waypoint): number =>
      waypoint.tool.position[2] - waypoint.opening / 4 + SWIVEL_COST * Math.abs(waypoint.tool.swivel ?? 0) +
      this.#twistCost(joints, waypoint);
    const cheapestFirst = waypoints.toSorted((a, b) => cost(a) - cost(b));
    return firstOf(cheapestFirst.map((to) => this.#placing(joints, grasp, scene, option, to)));
  }

  /** Straight up, until the fingers are above what stands around them. If they are, it has just one point. */
  planRetreat(state: ArmState, scene: Scene): Trajectory | Refusal {
    const paths = this.#paths(scene, state);
    return paths.checker.checkStart(state.joints) ?? paths.rise(state.joints);
  }

  planHome(state: ArmState, scene: Scene): Trajectory | Refusal {
    return this.planTo(state, scene, nearestTurns(this.model, this.model.spec.home, state.joints));
  }

  planTo(state: ArmState, scene: Scene, joints: Joints): Trajectory | Refusal {
    const paths = this.#paths(scene, state);
    return paths.checker.checkStart(state.joints) ?? paths.route(state.joints, joints, { search: true });
  }

  /** Brings the fingertips to a pose, or to the same half a turn round. */
  planMove(state: ArmState, scene: Scene, { position, yaw }: Pose): Trajectory | Refusal {
    const tool = add(position, [0, 0, fingertipAt(this.model.spec.gripper, state.width)]);
    return this.#pointAt(state, scene, tool, [yaw, yaw + Math.PI], "a pose on the way");
  }

  /** Points down at an object from a little above it. */
  planHover(state: ArmState, scene: Scene, id: Id): Trajectory | Refusal {
    const object = objectOf(scene, id), { position: [x, y], yaw } = object.pose, { gripper } = this.model.spec;
    const height = topOf(object) + HOVER_HEIGHT + gripper.fingertip + gripper.advance;
    const yaws = [0, 1, 2, 3].map((quarters) => yaw + quarters * Math.PI / 2);
    return this.#pointAt(state, scene, [x, y, height], yaws, nameOf(scene, id));
  }

  /** A checked motion with its corners blended and all of it checked again, or as it was if that is refused. */
  blend(trajectory: Trajectory, state: ArmState, scene: Scene): Trajectory {
    if (strokesOf(trajectory).length < 2) return trajectory;
    const paths = this.#paths(scene, state), { grasp } = state;
    if (!grasp) return paths.blend(trajectory);
    const roomy = this.#roomsFor(grasp).map((room) => this.#withRoom(paths, grasp, room));
    const blended = roomy[0]!.blend(trajectory);
    // A blend is sized from samples, between which the load may pass over something thin.
    return roomy.some((it) => !it.leavesRoom(blended) && it.leavesRoom(trajectory)) ? trajectory : blended;
  }

  /** Refuses, as every plan does, with the rule "start" and how to jog out, if no motion may begin here. */
  checkStart(state: ArmState, scene: Scene): Refusal | undefined {
    return new CollisionChecker(this.model, scene, state).checkStart(state.joints);
  }

  #pointAt(state: ArmState, scene: Scene, position: Vec3, yaws: readonly number[], what: string): Trajectory | Refusal {
    const paths = this.#paths(scene, state);
    const waypoints = yaws.map((yaw): Waypoint => ({ tool: { position, yaw }, opening: state.width }))
      .sort((a, b) => this.#twistCost(state.joints, a) - this.#twistCost(state.joints, b));
    return paths.checker.checkStart(state.joints) ?? firstOf(waypoints.map(({ tool }): Way<Trajectory> => (options) => {
      const joints = this.solver.solve(tool, state.joints);
      return joints ? paths.route(state.joints, joints, options) : outOfReach(what);
    }));
  }

  #placing(from: Joints, grasp: Grasp, scene: Scene, option: Option, { tool, opening }: Waypoint): Way<PlacePlan> {
    return (options) => {
      const to = this.solver.solve(tool, from);
      if (!to) return outOfReach(`that place for ${nameOf(scene, option.object)}`, tool);
      const carry = this.#carry(from, to, grasp, scene, options);
      if (isRefusal(carry)) return carry;
      // It may come to rest on something unseen, as high as it was let go.
      const released = compose(pointingDown(tool), grasp.offset), [x, y, z] = released.position;
      // The upright box around a load that has tilted reaches into the palm, and the load does not.
      const highest = tool.position[2] + palmOf(this.model.spec.gripper) - GRIPPER_MARGIN - grasp.size[2] / 2;
      const pose = { position: [x, y, Math.min(z, highest)] as const, yaw: yawOf(released) };
      const retreat = this.#paths(intendedScene(scene, { ...option, pose }), { width: opening }).rise(to);
      return isRefusal(retreat) ? retreat : { carry, release: opening, retreat };
    };
  }

  /** Where there is room, high enough that a load that slides or swings, and fingers that lose it, meet nothing. */
  #carry(from: Joints, to: Joints, grasp: Grasp, scene: Scene, options: { search: boolean }): Trajectory | Refusal {
    const paths = this.#paths(scene, { width: grasp.width, grasp });
    for (const room of this.#roomsFor(grasp)) {
      const high = this.#withRoom(paths, grasp, room).route(from, to, { search: false });
      if (!isRefusal(high)) return high;
    }
    return paths.route(from, to, options);
  }

  /** How much lower a load may come to hang, most first. */
  #roomsFor(grasp: Grasp): number[] {
    const { gripper } = this.model.spec, slide = mostSlideOf(gripper, grasp), swing = mostSwingOf(gripper, grasp);
    return swing > slide ? [swing, slide] : [slide];
  }

  #withRoom({ checker }: PathPlanner, grasp: Grasp, room: number): PathPlanner {
    const hand = { width: grasp.width, grasp: reachingDown(grasp, room) };
    return new PathPlanner(checker, this.solver, new CollisionChecker(this.model, checker.scene, hand));
  }

  #paths(scene: Scene, hand: HandState): PathPlanner {
    return new PathPlanner(new CollisionChecker(this.model, scene, hand), this.solver);
  }

  /**
   * For turning the wrist through some waypoints, and a little for leaving it far from home. A turn counts as the long way
   * round where a limit forces that, and also where the short way would wind the wrist past half a turn from home.
   */
  #twistCost(joints: Joints, ...waypoints: Waypoint[]): number {
    const tool = toolPoseOf(this.model.chain, joints), start: Pose = { position: tool.position, yaw: yawOf(tool) };
    let twist = this.solver.twistTo(start), last = joints.at(-1)!, cost = 0;
    for (const { tool } of waypoints) {
      const nextTwist = this.solver.twistTo(tool), nextLast = this.solver.lastJointAt(nextTwist, last);
      cost += Math.max(Math.abs(nextTwist - twist), Math.abs(nextLast - last)) + Math.abs(nextTwist) / 4;
      [twist, last] = [nextTwist, nextLast];
    }
    return TWIST_COST * cost;
  }

  /** The joints at a pick. A joint that must unwind to get to the place does so beforehand, with the hand empty. */
  #pickJoints(start: Joints, pick: ToolTarget, place: ToolTarget): Joints | undefined {
    const nearest = this.solver.solve(pick, start), there = nearest && this.solver.solve(place, nearest);
    return there ? nearestTurns(this.model, nearest, there) : nearest;
  }
}

export function outOfReach(what: string, aim?: ToolTarget): Refusal {
  const how = aim?.swivel ? ", with its wrist clear of the obstacle or keep_out box there" : "";
  return { rule: "reach", reason: `${what} is out of the arm's reach${how}` };
}

/** The first way that works by a straight route, or else by RRT. Failing that, the most telling refusal. */
export function firstOf<T extends object>(ways: readonly Way<T>[]): T | Refusal {
  const refusals: Refusal[] = [];
  for (const way of ways) {
    const result = way({ search: false });
    if (!isRefusal(result)) return result;
    refusals.push(result);
  }
  const blocked = ways.filter((_, index) => refusals[index]!.rule !== "reach");
  for (const way of blocked.slice(0, MAX_SEARCHES)) {
    const result = way({ search: true });
    if (!isRefusal(result)) return result;
  }
  return refusals.find(({ rule }) => rule !== "reach") ?? refusals[0]!;
}
