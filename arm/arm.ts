import type { Vec3 } from "../intents/geometry.ts";
import type { Reach, Refusal } from "../intents/ports.ts";
import type { Id, Scene } from "../intents/scene.ts";
import { CollisionChecker } from "./collision/checker.ts";
import type { Convex } from "./collision/convex.ts";
import { obstacleOf } from "./collision/obstacles.ts";
import { type Part, Posture } from "./collision/posture.ts";
import { graspAt } from "./grasps/grasp.ts";
import { type Chain, linkPosesOf, toolPoseOf } from "./kinematics/forward.ts";
import { compose, type Transform } from "./kinematics/transform.ts";
import { type ArmModel, fingerParts, heldPart, modelOf } from "./model.ts";
import { reachOf } from "./motion/feasibility.ts";
import { MotionPlanner } from "./motion/planner.ts";
import { spansOf, stepsThrough } from "./motion/spline.ts";
import type { ArmState, Grasp, Trajectory } from "./motion/trajectory.ts";
import type { ArmSpec, Joints, JointValues } from "./spec.ts";
import type { Urdf } from "./urdf/urdf.ts";

/** Kinematics and motion planning for one arm. Every method is synchronous and deterministic, and moves nothing. */
export class Arm extends MotionPlanner {
  readonly spec: ArmSpec = this.model.spec;
  readonly urdf: Urdf = this.model.urdf;
  readonly chain: Chain = this.model.chain;
  /** From base to tip: the order of all `Joints`. */
  readonly jointNames: readonly string[] = this.chain.joints.map(({ name }) => name);
  readonly reach: Required<Reach> = reachOf(this);
  /** The links of the URDF that are no part of it. */
  readonly surroundings: ArmModel["surroundings"] = this.model.surroundings;

  /** Every link in the base frame. Give the gripper's joint too; mimic joints follow by themselves. */
  linkPoses(values: JointValues): Map<string, Transform> {
    return linkPosesOf(this.urdf, this.spec.base, { ...this.spec.parked, ...values });
  }

  toolPose(joints: Joints): Transform {
    return toolPoseOf(this.chain, joints);
  }

  /** Where the tool goes, for viewers. */
  toolPath(trajectory: Trajectory): Vec3[] {
    const steps = spansOf(trajectory).flatMap((span) => stepsThrough(span, 4));
    return [trajectory.points[0]!.positions, ...steps].map((joints) => this.toolPose(joints).position);
  }

  /** Where an object in the hand is, in the base frame. */
  heldPose(joints: Joints, { offset }: Grasp): Transform {
    return compose(this.toolPose(joints), offset);
  }

  /** The convex pieces of the arm, its fingers and its load, in the base frame. */
  partsAt({ joints, width, grasp }: ArmState): (Convex & Pick<Part, "role">)[] {
    const { model } = this, posture = new Posture(this.chain, joints);
    const parts = [...model.parts, ...fingerParts(model, width), ...grasp ? [heldPart(model, grasp)] : []];
    return parts.map((part) => ({ ...posture.place(part), role: part.role }));
  }

  /** What its description and its profile have standing on or around the table. */
  get standingAround(): Convex[] {
    const listed = this.spec.obstacles?.map((box) => obstacleOf(box, { rule: "collision" })) ?? [];
    return [...this.surroundings.fixed, ...listed].map(({ convex }) => convex);
  }

  /** The grasp of an object that is in the hand already, from where the scene has it. */
  graspOf({ joints, width }: ArmState, scene: Scene, object: Id): Grasp {
    return graspAt(scene, object, this.toolPose(joints), { width });
  }

  /** Checks a trajectory that was planned earlier against a fresh scene. */
  recheck(trajectory: Trajectory, state: ArmState, scene: Scene): Refusal | undefined {
    return new CollisionChecker(this.model, scene, state).check(trajectory);
  }
}

/** Throws an `InputError` if the description is not that of a usable arm. */
export const loadArm = (spec: ArmSpec): Arm => new Arm(modelOf(spec));
