import { otherJointsOf, uprightLinksOf } from "../../../arm/collision/cell.ts";
import { gridOver } from "../../../arm/collision/scenery.ts";
import { seatsOf, withLinkBoxes } from "../../../arm/collision/solids.ts";
import { linkPosesOf } from "../../../arm/kinematics/forward.ts";
import { unparked } from "../../../bridge/state/other_joints.ts";
import { isOver } from "../../../intents/geometry.ts";
import { quoteAll } from "../../../intents/input/parse.ts";
import { degrees, millimetres } from "../../../intents/units.ts";
import { signOfMobileBase } from "../graph.ts";
import { type Check, failed, ok, warning } from "./check.ts";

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
