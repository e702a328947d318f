import type { Pose, Vec3 } from "../intents/geometry.ts";
import type { Option } from "../intents/option.ts";
import type { Refusal } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import type { Swing } from "../intents/swing.ts";
import { CollisionChecker } from "./collision/checker.ts";
import { graspAt } from "./grasps/grasp.ts";
import { type Chain, linkPosesOf, toolPoseOf } from "./kinematics/forward.ts";
import { compose, type Transform } from "./kinematics/transform.ts";
import { type ArmModel, modelOf } from "./model.ts";
import { type ArmReach, reachOf } from "./motion/feasibility.ts";
import { MotionPlanner } from "./motion/planner.ts";
import { spansOf, stepsThrough } from "./motion/spline.ts";
import { planStages } from "./motion/stages.ts";
import { largeSwingsOf } from "./motion/swings.ts";
import type { ArmState, Grasp, OptionPlan, PlacePlan, PlannedStage, Trajectory } from "./motion/trajectory.ts";
import type { ArmSpec, Joints, JointValues } from "./spec.ts";
import type { Urdf } from "./urdf/urdf.ts";

/** Kinematics and motion planning for one arm. Every method is synchronous and deterministic, and moves nothing. */
export interface Arm {
  readonly spec: ArmSpec;
  readonly urdf: Urdf;
  readonly chain: Chain;
  /** From base to tip: the order of all `Joints`. */
  readonly jointNames: readonly string[];
  readonly reach: ArmReach;
  /** The links of the URDF that are no part of it. */
  readonly surroundings: ArmModel["surroundings"];
  /** Every link in the base frame. Give the gripper's joint too; mimic joints follow by themselves. */
  linkPoses(values: JointValues): Map<string, Transform>;
  toolPose(joints: Joints): Transform;
  /** Where the tool goes, for viewers. */
  toolPath(trajectory: Trajectory): Vec3[];
  /** Where an object in the hand is, in the base frame. */
  heldPose(joints: Joints, grasp: Grasp): Transform;
  /** The grasp of an object that is in the hand already, from where the scene has it. */
  graspOf(state: ArmState, scene: Scene, object: Id): Grasp;
  /** Refuses, as every plan does, with the rule "start" and how to jog out, if no motion may begin here. */
  checkStart(state: ArmState, scene: Scene): Refusal | undefined;
  /** All the stages of an option that are left, given what the hand holds. */
  planStages(state: ArmState, scene: Scene, option: Option): PlannedStage[] | Refusal;
  /** Brings the fingertips to a pose, pointing down. */
  planMove(state: ArmState, scene: Scene, to: Pose): Trajectory | Refusal;
  /** A whole pick and place, with an empty hand. */
  planOption(state: ArmState, scene: Scene, option: Option): OptionPlan | Refusal;
  /** Puts down what is held. */
  planPlace(state: ArmState & { readonly grasp: Grasp }, scene: Scene, option: Option): PlacePlan | Refusal;
  /** Straight up, until the fingers are above what stands around them. If they are, it has just one point. */
  planRetreat(state: ArmState, scene: Scene): Trajectory | Refusal;
  planHome(state: ArmState, scene: Scene): Trajectory | Refusal;
  /** Points down at an object from a little above it. */
  planHover(state: ArmState, scene: Scene, object: Id): Trajectory | Refusal;
  /** Each joint's largest swing in some motions, where that is large or within `margin` radians of it. */
  largeSwings(motions: readonly Trajectory[], margin?: number): Swing[];
  /** Checks a trajectory that was planned earlier against a fresh scene. */
  recheck(trajectory: Trajectory, state: ArmState, scene: Scene): Refusal | undefined;
}

/** Throws an `InputError` if the description is not that of a usable arm. */
export function loadArm(spec: ArmSpec): Arm {
  const model = modelOf(spec), planner = new MotionPlanner(model), { urdf, chain } = model;
  const toolPose = (joints: Joints): Transform => toolPoseOf(chain, joints);
  return {
    spec,
    urdf,
    chain,
    jointNames: chain.joints.map(({ name }) => name),
    reach: reachOf(planner),
    surroundings: model.surroundings,
    linkPoses: (values) => linkPosesOf(urdf, spec.base, { ...spec.parked, ...values }),
    toolPose,
    toolPath: (trajectory) =>
      [trajectory.points[0]!.positions, ...spansOf(trajectory).flatMap((span) => stepsThrough(span, 4))]
        .map((joints) => toolPose(joints).position),
    heldPose: (joints, { offset }) => compose(toolPose(joints), offset),
    graspOf: ({ joints, width }, scene, object) => graspAt(scene, object, toolPose(joints), width),
    checkStart: (state, scene) => planner.checkStart(state, scene),
    planStages: (state, scene, option) => planStages(planner, state, scene, option),
    planMove: (state, scene, to) => planner.move(state, scene, to),
    planOption: (state, scene, option) => planner.option(state, scene, option),
    planPlace: (state, scene, option) => planner.place(state, scene, option),
    planRetreat: (state, scene) => planner.retreat(state, scene),
    planHome: (state, scene) => planner.home(state, scene),
    planHover: (state, scene, object) => planner.hover(state, scene, object),
    largeSwings: (motions, margin) => largeSwingsOf(chain, motions, margin),
    recheck: (trajectory, state, scene) => new CollisionChecker(model, scene, state).check(trajectory),
  };
}
