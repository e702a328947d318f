/** Works out what the fingers hold when that is not known, as after a restart. */
import type { Arm } from "../../arm/arm.ts";
import { fingertipAt } from "../../arm/grippers/gripper.ts";
import { fromPose } from "../../arm/kinematics/transform.ts";
import type { ArmState, Grasp } from "../../arm/motion/trajectory.ts";
import { bottomOf, type Box, distance, isOver, topOf } from "../../intents/geometry.ts";
import { findObject, type SceneObject } from "../../intents/scene.ts";
import { extentAlong, uprightBox } from "../../perception/boxes.ts";
import type { SceneBelief } from "../../perception/tracking/belief.ts";
import type { Remembered } from "../../perception/tracking/contents.ts";
import { isShut, isWideOpen, WIDTH_TOLERANCE } from "../grippers/client.ts";
import type { HandRecord } from "./checkpoints.ts";

interface HandEvidence {
  readonly arm: Arm;
  readonly belief: SceneBelief;
  readonly state: ArmState;
  /** What the checkpoints say of the hand and of the table. */
  readonly last: HandRecord;
  readonly earlier: readonly Remembered[];
}

/**
 * Goes by what is seen between the fingers, or else by what they last closed on. A hidden object that this brings to
 * light is added to the belief. `isExplained` says that the gap has a reason even without a grasp.
 */
export function inferGrasp(evidence: HandEvidence): { grasp: Grasp | undefined; isExplained: boolean } {
  const { arm, belief, state } = evidence, { gripper } = arm.spec, { width } = state;
  const seen = belief.scene.objects.filter((it) => it.form === "solid" && it.sighting === "seen" && !it.fixed);
  const between = betweenFingers(arm, state, seen), isEmpty = isShut(gripper, width);
  const grasp = isEmpty ? undefined : between ? graspOn(between, evidence) : notedGrasp(evidence);
  const around = between ?? (grasp ? undefined : recallOpening(evidence));
  return { grasp, isExplained: around !== undefined || isEmpty || isWideOpen(gripper, width) };
}

export function heldBox(arm: Arm, grasp: Grasp, { joints }: Pick<ArmState, "joints">): Box {
  return uprightBox(arm.heldPose(joints, grasp), grasp.size);
}

/** Takes in the hidden object that an earlier connection opened the fingers around, if they still stand so. */
function recallOpening({ arm, belief, state, last, earlier }: HandEvidence): Remembered | undefined {
  const { opening = Infinity } = last;
  if (Math.abs(opening - state.width) > WIDTH_TOLERANCE) return undefined;
  const solids = earlier.filter(({ form = "solid", isLeftover }) => form === "solid" && !isLeftover);
  const object = betweenFingers(arm, state, solids);
  const isElsewhere = object && belief.source.steadyIds && findObject(belief.scene, object.id);
  if (!object || isElsewhere) return undefined;
  // What is in a container is recalled with the rest of its contents.
  const containers = belief.scene.objects.filter(({ form }) => form === "container");
  if (object.sighting === "seen" || !containers.some((it) => isOver(it, object.pose.position))) {
    belief.add(object);
  }
  return object;
}

/** None if the fingers only stand around the object. */
function graspOn({ id, pose, size }: SceneObject, { arm, belief, state }: HandEvidence): Grasp | undefined {
  const closing = arm.toolPose(state.joints).rotation[1];
  const touches = extentAlong(fromPose(pose), size, closing) >= state.width - WIDTH_TOLERANCE;
  return touches ? arm.graspOf(state, belief.scene, id) : undefined;
}

function notedGrasp({ arm, belief, state, last: { label, grasp } }: HandEvidence): Grasp | undefined {
  if (!label || !grasp || Math.abs(grasp.width - state.width) > WIDTH_TOLERANCE) return undefined;
  const box = heldBox(arm, grasp, state), seen = findObject(belief.scene, grasp.object);
  if (!seen) return { ...grasp, object: belief.add({ id: grasp.object, label, ...box }) };
  if (seen.label === label && isOver(box, seen.pose.position)) return grasp;
  // Where ids are steady, the object is elsewhere and the hand holds another. Where not, the id has passed on.
  if (belief.source.steadyIds) return undefined;
  return { ...grasp, object: belief.add({ id: "", label, ...box }) };
}

/** Of some boxes, the nearest one that the fingers reach down around. */
function betweenFingers<T extends Box>(arm: Arm, { joints, width }: ArmState, boxes: readonly T[]): T | undefined {
  const tool = arm.toolPose(joints).position, fingertips = tool[2] - fingertipAt(arm.spec.gripper, width);
  return boxes.filter((box) => isOver(box, tool) && fingertips < topOf(box) && tool[2] > bottomOf(box))
    .sort((a, b) => distance(a.pose.position, tool) - distance(b.pose.position, tool))[0];
}
