import { isWideOpen } from "../../../bridge/grippers/client.ts";
import { Fault } from "../../../intents/errors.ts";
import { bottomOf, footprintsMeet, isInArea, planarDistance } from "../../../intents/geometry.ts";
import { quoteAll } from "../../../intents/input/parse.ts";
import { isNameless, type SceneObject } from "../../../intents/scene.ts";
import { millimetres } from "../../../intents/units.ts";
import { type Check, failed, ok, warning } from "./check.ts";

/** The most that an object on the table may seem to float or sink, in metres. More would cost its grasp. */
const MOST_GAP = 0.012;
/** An object this near the tool, seen from above, may be in the hand. In metres. */
const IN_HAND = 0.04;

const COVERED = "Take down what stands on something that the camera cannot see.";

/** Objects stand on the table, so the camera and the profile must agree on where that is. */
export const tableHeight: Check = ({ view, io: { arm, profile } }) => {
  if (view instanceof Fault) return undefined;
  const { state, scene: { table, objects } } = view, tool = arm.toolPose(state.joints).position;
  const isHeld = ({ pose }: SceneObject) =>
    !isWideOpen(arm.spec.gripper, state.width) && planarDistance(pose.position, tool) < IN_HAND &&
    pose.position[2] > tool[2] - IN_HAND;
  const unseen = objects.filter(isNameless).map(({ id }) => id);
  const loose = objects.filter((object) =>
    !object.fixed && object.supports.every((id) => unseen.includes(id)) && !isHeld(object) &&
    !arm.spec.obstacles?.some((obstacle) => footprintsMeet(object, obstacle))
  );
  // What lies beside the area may be on a shelf or the floor. If all does, the camera is in doubt.
  const inArea = loose.filter(({ pose }) => isInArea(table.area, pose.position));
  const standing = inArea.length > 0 ? inArea : loose;
  if (standing.length === 0) return undefined;

  const gapOf = (object: SceneObject) => bottomOf(object) - table.height;
  // The lower of two middle ones, since an object may well stand on something hidden.
  const gap = standing.map(gapOf).sort((a, b) => a - b)[Math.floor((standing.length - 1) / 2)]!;
  const hiddenTags = profile.perception.tags?.filter(({ id }) => !objects.some((object) => object.id === id)) ?? [];
  if (Math.abs(gap) > MOST_GAP && !mayStandOn(hiddenTags.map(({ size }) => size[2]), gap)) {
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
  const { height, area: { min, max } } = arm.spec.table;
  const along = (axis: 0 | 1) => GRID.map((share) => min[axis] + share * (max[axis] - min[axis]));
  const points = along(0).flatMap((x) => along(1).map((y) => [x, y, height + GRASP_HEIGHT] as const));
  const share = points.filter((point) => arm.reach.covers(point)).length / points.length;
  const text = `The gripper can point down over about ${(100 * share).toFixed(0)} % of the table's area.`;
  if (share === 0) {
    return failed(`${text} Check that table.height and table.area are in metres, and tool_offset and home.`);
  }
  return share < 0.75 ? warning(`${text} Objects in the rest cannot be picked: move table.area.`) : ok(text);
};
