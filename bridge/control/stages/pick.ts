import { narrowestOf } from "../../../arm/grasps/slip.ts";
import type { Arm } from "../../../arm/arm.ts";
import { add, compose, invert } from "../../../arm/kinematics/transform.ts";
import { endOf } from "../../../arm/motion/spline.ts";
import type { Grasp, PlannedStage } from "../../../arm/motion/trajectory.ts";
import type { Joints } from "../../../arm/spec.ts";
import { Fault } from "../../../intents/errors.ts";
import { distance } from "../../../intents/geometry.ts";
import type { Attempt } from "../../../intents/ports.ts";
import { WALL } from "../../../intents/scene.ts";
import { millimetres } from "../../../intents/units.ts";
import { isShut } from "../../grippers/client.ts";
import type { Observation } from "../../state/estimator.ts";
import { type Execution, refused } from "./execution.ts";
import { loaded, staleness } from "./staleness.ts";

type PickStage = Extract<PlannedStage, { type: "pick" }>;

/** Fingers that stop this much wider than the object have closed on something else, or on a corner. In metres. */
const WRONG_WIDTH = 0.01;
/** Fingers that close by less than this have not closed at all. In metres. */
const LEAST_CLOSING = 0.001;
/** A tool that ends further than this from its goal holds its object otherwise than was planned. In metres. */
const OFF_GOAL = 0.001;

/** Opens, approaches and closes. Gives the option's ending, unless the hand now holds the object. */
export async function pick(run: Execution, stage: PickStage): Promise<Attempt | undefined> {
  const { parts: { estimator, io: { arm } }, option, planned } = run, involved = [option.object, ...option.supports];
  const changed = ({ scene }: Observation) => staleness(planned, scene, involved) ?? loaded(scene, option.object);

  const grasp = await withShutGap(run, stage.grasp);
  const ending = await run.openAndApproach(stage.opening, stage.approach, involved, changed);
  if (ending) return ending;
  const arrived = await run.observe(), change = changed(arrived);
  if (change) return await run.giveUp(refused(change));

  const { joints } = arrived.state, standing = graspFrom(arm, joints, { ...stage, grasp });
  const held = estimator.grip.handles.turned(standing, arm.toolPose(joints));
  if (!await close(run, held, stage.opening)) {
    await run.open(stage.opening);
    return await run.giveUp({ result: "missed" });
  }
  // An arm that has sagged under its goal here will do so at the place too.
  const heightAt = (joints: Joints) => arm.toolPose(joints).position[2];
  const sag = heightAt(endOf(stage.approach)) - heightAt(arrived.state.joints);
  if (sag > OFF_GOAL) {
    run.option = { ...option, pose: { ...option.pose, position: add(option.pose.position, [0, 0, sag]) } };
  }
}

/** Fingers that hold nothing seldom read as exactly shut, and a wall is too thin to leave that to a tolerance. */
async function withShutGap({ parts: { hand, io }, signal }: Execution, grasp: Grasp): Promise<Grasp> {
  if (!grasp.wall) return grasp;
  const shut = await hand.close(signal);
  if (isShut(io.arm.spec.gripper, shut)) return { ...grasp, wall: { ...grasp.wall, shut } };
  throw new Fault("gripper_closed", `The fingers should be empty, but shut only to ${millimetres(shut)}`);
}

/** How the object will sit in a hand that stands off its goal. The fingers centre it, or its wall, as they close. */
function graspFrom(arm: Arm, joints: Joints, { approach, grasp }: PickStage): Grasp {
  const object = arm.heldPose(endOf(approach), grasp);
  const [x, , z] = compose(invert(arm.toolPose(joints)), object).position;
  const y = grasp.offset.position[1], toWall = (Math.min(grasp.size[0], grasp.size[1]) - WALL) / 2;
  const position = [x, grasp.wall ? Math.sign(y) * toWall : y, z] as const;
  if (distance(position, grasp.offset.position) <= OFF_GOAL) return grasp;
  return { ...grasp, offset: { ...grasp.offset, position } };
}

/** Whether the fingers stop at a gap that the object could leave. */
async function close({ parts, signal }: Execution, grasp: Grasp, opening: number): Promise<boolean> {
  const { io, estimator: { grip }, hand } = parts;
  grip.note(grasp);
  const width = await hand.closeOnObject(signal);
  const widest = Math.min(grasp.width + WRONG_WIDTH + (grasp.wall?.play ?? 0), opening - LEAST_CLOSING);
  if (isShut(io.arm.spec.gripper, width, grasp)) grip.lose(grasp.object);
  else if (width <= widest && width >= narrowestOf(io.arm.spec.gripper, grasp)) {
    // No camera measures a wall's thickness.
    grip.grasp = grasp.wall ? { ...grasp, width } : grasp;
    if (grasp.wall) grip.note(grip.grasp);
    return true;
  }
  return false;
}
