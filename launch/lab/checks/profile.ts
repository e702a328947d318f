import { otherJointsOf, uprightLinksOf } from "../../../arm/collision/cell.ts";
import { gridAt, gridOver } from "../../../arm/collision/scenery.ts";
import { seatsOf, withLinkBoxes } from "../../../arm/collision/solids.ts";
import { maxWidthOf } from "../../../arm/grippers/gripper.ts";
import { linkPosesOf } from "../../../arm/kinematics/forward.ts";
import { builtInLinksOf } from "../../../arm/urdf/unknown_links.ts";
import { checkFingerprint, checkMeasured } from "../../../bridge/control/controls.ts";
import { isWideOpen } from "../../../bridge/grippers/client.ts";
import { builtInNote, checkLinkShapes } from "../../../bridge/profile/link_shapes.ts";
import { unparked } from "../../../bridge/state/other_joints.ts";
import { Fault, quoteAll } from "../../../intents/errors.ts";
import { bottomOf, footprintsMeet, isInArea, isOver, planarDistance } from "../../../intents/geometry.ts";
import { isNameless, type SceneObject } from "../../../intents/scene.ts";
import { degrees, millimetres } from "../../../intents/units.ts";
import { leanOf } from "../fingertips.ts";
import { signOfMobileBase } from "../graph.ts";
import { type Check, failed, ok, warning } from "./check.ts";

/** A home pose that leans further is more likely a wrong tool frame than a choice. In radians. */
const MOST_LEAN = Math.PI / 4;

export const home: Check = ({ io: { arm } }) => {
  const { home: joints, gripper, table } = arm.spec, lean = leanOf(arm.toolPose(joints));
  const refusal = arm.checkStart({ joints, width: maxWidthOf(gripper) }, { table, objects: [], time: 0 });
  if (refusal) return failed(`The arm could not leave its home pose: ${refusal.reason}. Choose another home.`);
  if (lean <= MOST_LEAN) return ok("It is free, and within the joints' limits.");
  return warning(
    `The gripper is ${degrees(lean)} from pointing down there. Check tool_offset, or choose another home.`,
  );
};

/** Only a warning, since the pose is no fault of the set-up, and every motion checks its own start. */
export const start: Check = ({ io: { arm }, observation }) => {
  if (observation instanceof Fault) return undefined;
  const refusal = arm.checkStart(observation.state, observation.scene);
  return refusal
    ? warning(`No motion can start from here: ${refusal.reason}.`)
    : ok("The arm can start from where it is.");
};

export const measured: Check = ({ io: { profile }, graph }) => {
  checkMeasured(profile);
  if (profile.hardware && profile.perception.sees_everything && !graph.isBuiltInSimulator) {
    return failed("perception.sees_everything would let the arm forget what a real camera loses sight of. Remove it.");
  }
  return ok("No value is left to measure.");
};

export const description: Check = ({ io: { profile, arm } }) => {
  checkFingerprint(profile, arm.urdf);
  const isKnown = profile.urdf_fingerprint !== undefined;
  return isKnown ? ok(`The URDF of "${arm.urdf.name}" is the one that the profile was made for.`) : undefined;
};

export const meshes: Check = ({ io: { profile, arm } }) => {
  checkLinkShapes(profile, arm);
  if (!profile.hardware) return undefined;
  const builtIn = builtInLinksOf(arm.urdf, arm.spec);
  return ok(`The shape of every link is known.${builtIn.length > 0 ? ` ${builtInNote(builtIn)}` : ""}`);
};

/** The most that an object on the table may seem to float or sink, in metres. More would cost its grasp. */
const MOST_GAP = 0.012;
/** An object this near the tool, seen from above, may be in the hand. In metres. */
const IN_HAND = 0.04;

const COVERED = "Take down what stands on something that the camera cannot see.";

/** Objects stand on the table, so the camera and the profile must agree on where that is. */
export const tableHeight: Check = ({ observation, io: { arm, camera } }) => {
  if (observation instanceof Fault) return undefined;
  const { state, scene: { table, objects } } = observation, tool = arm.toolPose(state.joints).position;
  const isHeld = ({ pose }: SceneObject) =>
    !isWideOpen(arm.spec.gripper, state.width) && planarDistance(pose.position, tool) < IN_HAND &&
    pose.position[2] > tool[2] - IN_HAND;
  const unseen = objects.filter(isNameless).map(({ id }) => id);
  const loose = objects.filter((object) =>
    // A depth camera measures heights from the table itself, and has a check of its own for that.
    !object.colour && !object.fixed && object.supports.every((id) => unseen.includes(id)) && !isHeld(object) &&
    !arm.spec.obstacles?.some((obstacle) => footprintsMeet(object, obstacle))
  );
  // What lies beside the area may be on a shelf or the floor. If all does, the camera is in doubt.
  const inArea = loose.filter(({ pose }) => isInArea(table.area, pose.position));
  const standing = inArea.length > 0 ? inArea : loose;
  if (standing.length === 0) return undefined;

  const gapOf = (object: SceneObject) => bottomOf(object) - table.height;
  // The lower of two middle ones, since an object may well stand on something hidden.
  const gap = standing.map(gapOf).sort((a, b) => a - b)[Math.floor((standing.length - 1) / 2)]!;
  const hidden = camera.source.listed.filter(({ id }) => !objects.some((object) => object.id === id));
  if (Math.abs(gap) > MOST_GAP && !mayStandOn(hidden.map(({ size }) => size[2]), gap)) {
    return failed(
      `Objects seem to stand ${millimetres(Math.abs(gap))} ${gap > 0 ? "above" : "below"} the table's surface. ` +
        (gap > 0 ? `${COVERED} ` : "") +
        "Check table.height, the objects' sizes and any tag size that the detector is given; then run `afford calibrate`.",
    );
  }
  const odd = standing.filter((object) => Math.abs(gapOf(object)) > MOST_GAP).map(({ id }) => id);
  if (odd.length === 0) return ok(`Objects stand on its surface, at z = ${table.height.toFixed(3)} m.`);
  return warning(`${quoteAll(odd)} would float or sink. ${COVERED} Check the size and tag offset of each.`);
};

/** Whether some of these heights add up to a gap, to the nearest few millimetres. */
function mayStandOn(heights: readonly number[], gap: number): boolean {
  const sums = new Set([0]);
  for (const height of heights) for (const sum of [...sums]) sums.add(sum + Math.round(1000 * height));
  return [...sums].some((sum) => Math.abs(sum / 1000 - gap) <= MOST_GAP / 3);
}

const GRID = [0, 0.25, 0.5, 0.75, 1];
/** Where a small object is grasped, in metres above the table. */
const GRASP_HEIGHT = 0.02;

export const reach: Check = ({ io: { arm } }) => {
  const { height, area } = arm.spec.table;
  const points = gridAt(area, GRID).map(([x, y]) => [x, y, height + GRASP_HEIGHT] as const);
  const share = points.filter((point) => arm.reach.covers(point)).length / points.length;
  const text = `The gripper can point down over about ${(100 * share).toFixed(0)} % of the table's area.`;
  if (share === 0) {
    return failed(`${text} Check that table.height and table.area are in metres, and tool_offset and home.`);
  }
  return share < 0.75 ? warning(`${text} Objects in the rest cannot be picked: move table.area.`) : ok(text);
};

/** The profile's table and obstacles are given in the base's frame, so that must be upright and stay where it is. */
export const mount: Check = ({ io: { arm }, graph }) => {
  const { urdf, chain, spec } = arm, first = chain.stages[0]!.joint, parked = otherJointsOf(urdf, chain).parked;
  const values = { ...spec.parked, ...spec.reported?.() }, upright = uprightLinksOf(urdf, first, values);
  // A file that begins with the arm's own foot does not say which way is up.
  if (urdf.root !== first.parent && !upright.includes(spec.base)) {
    const lean = Math.acos(Math.max(linkPosesOf(urdf, urdf.root, values).get(spec.base)!.rotation[2][2], -1));
    const cure = upright.length > 0 ? `Set base to ${JSON.stringify(upright[0])}` : "Add an upright link as the base";
    return failed(
      `The base must be upright, but the URDF has "${spec.base}" tilted by ${degrees(lean)} from "${urdf.root}". ` +
        `${cure}, and measure the table and the obstacles in its frame.`,
    );
  }
  const stray = unparked(arm, parked), mobile = signOfMobileBase(graph, urdf);
  if (stray) return failed(`Nothing may move: ${stray}.`);
  if (mobile) return warning(mobile);
  return parked.length > 0 ? ok(`Where they were parked: ${quoteAll(parked.map(({ name }) => name))}.`) : undefined;
};

/** What lies on the table's area up to this height leaves no room for an object there. In metres. */
const LOW = 0.05;

export const surroundings: Check = ({ io: { arm } }) => {
  const { urdf, chain, spec } = arm, { fixed, movable } = arm.surroundings, { height, area } = spec.table;
  const points = gridOver(area), low = fixed.filter(({ bottom }) => bottom < height + LOW);
  const covering = points.flatMap((point) => low.find((obstacle) => isOver(obstacle, point)) ?? []);
  if (covering.length > points.length / 2) {
    const { name, top } = covering[Math.floor(covering.length / 2)]!;
    return failed(
      `Most of the table's area is under ${name}, whose top is ${millimetres(top - height)} above table.height. ` +
        "Correct the table in the profile, or that link in the URDF or under link_boxes.",
    );
  }
  const known = { ...spec.parked, ...spec.reported?.() }, seats = seatsOf(urdf, chain, spec.base);
  const silent = otherJointsOf(urdf, chain).free.map(({ name }) => name).filter((name) => !Object.hasOwn(known, name));
  const unseen = withLinkBoxes(urdf, spec).links
    .filter(({ name, isVisible, collisions }) => isVisible && collisions.length === 0 && seats.get(name)!.stage < 0);
  const doubts = [
    silent.length > 0 && movable.length > 0 &&
    `No position comes for ${quoteAll(silent)}, so the arm keeps out of all the room that they could take up. ` +
      "Add their topic to arm.joint_states, or give their positions under `parked`.",
    unseen.length > 0 &&
    `The URDF has no <collision> for ${quoteAll(unseen.map(({ name }) => name))}, so the arm does not avoid that. ` +
      "Add one, or list it under `link_boxes`.",
  ].filter(Boolean);
  if (doubts.length > 0) return warning(doubts.join(" "));
  const { size } = new Set([...fixed, ...movable].map(({ name }) => name));
  return size > 0 ? ok(`The arm keeps clear of ${size === 1 ? "1 other link" : `${size} other links`}.`) : undefined;
};
