import { norm } from "../../../arm/kinematics/transform.ts";
import { isAtHome, unseenIn } from "../../../bridge/state/view.ts";
import { Fault } from "../../../intents/errors.ts";
import { quoteAll } from "../../../intents/input/parse.ts";
import { isNameless } from "../../../intents/scene.ts";
import { type Edge, frameName, Frames } from "../../../perception/sources/frames.ts";
import { LOST_LABEL } from "../../../perception/tracking/contents.ts";
import { type Check, failed, ok, warning } from "./check.ts";

export const camera: Check = ({ view, io }) => {
  if (view instanceof Fault) throw view;
  const { perception } = io.profile;
  const loose = view.scene.objects.filter(({ fixed }) => !fixed);
  const idsOf = (sighting: string) => loose.filter((object) => object.sighting === sighting).map(({ id }) => id);
  const { length: count } = idsOf("seen"), recalled = idsOf("inferred");
  if (count === 0 && !perception.tags) {
    return warning("It shows no object. Put one on the table, so that it can be checked.");
  }
  const isHome = isAtHome(io.arm, view.state.joints);
  if (count === 0) {
    const cause = isHome ? "" : "The arm is away from home: if it hides them all, jog it aside. ";
    const cure = "Check the camera, the tag detector and the names under perception.tags.";
    return failed(`No tag of the profile is on ${perception.tf.join(" or ")}. ${cause}${cure}`);
  }
  const unseen = unseenIn(view.scene, io).map(({ id }) => id);
  const advice = isHome
    ? "The arm does not avoid what is not seen: turn each tag to the camera, or take its object off the table."
    : "The arm is away from home, and may be in the way.";
  const { flaws } = io.camera, unsure = loose.filter(({ otherLabels }) => otherLabels);
  const doubts = [
    `${flaws}`,
    flaws.hasDropped && "The arm cannot avoid an object that no frame places: take it off the table.",
    ...unsure.map(({ label, otherLabels = [] }) =>
      `${quoteAll([label])} is also detected as ${quoteAll(otherLabels)}.`
    ),
    unseen.length > 0 && `It does not show ${quoteAll(unseen)}. ${advice}`,
    recalled.length > 0 && `Hidden, and perhaps no longer where the last run left them: ${quoteAll(recalled)}.`,
    view.scene.objects.some((object) => isNameless(object) && object.supports.length > 0) &&
    "Room is kept for what earlier runs left in containers. If those are empty, run `afford emptied`.",
    view.scene.objects.some(({ label, fixed }) => fixed && label === LOST_LABEL) &&
    "Room is kept on the table for what an earlier run lost sight of. If that is gone, run `afford emptied table`.",
  ].filter(Boolean);
  if (doubts.length > 0) return warning(doubts.join(" "));
  return ok(`It shows ${count === 1 ? "1 object" : `${count} objects`}, in fresh frames.`);
};

/** No camera over a table reads a tag from further away than this, in metres. */
const FURTHEST_TAG = 3;

/** A detector tells a tag's distance from its size, and apriltag_ros takes that to be 1 m unless it is told. */
export const tags: Check = async ({ ros, io, signal }) => {
  const { profile } = io;
  if (!profile.perception.tags) return undefined;
  const listed = new Set(profile.perception.tags.map(({ frame }) => frameName(frame)));
  const edges = new Map<string, Edge>();
  new Frames().follow(ros, profile.perception.tf, (more) => more.forEach((edge) => edges.set(edge.frame, edge)));
  const seen = () => [...edges.values()].filter(({ frame }) => listed.has(frame));
  if (!await ros.until(() => seen().length > 0, { seconds: profile.timeouts.link, signal })) return undefined;

  const distances = seen().map(({ transform }) => norm(transform.position)).sort((a, b) => a - b);
  const away = distances[Math.floor((distances.length - 1) / 2)]!, { parent } = seen()[0]!;
  if (away > FURTHEST_TAG) {
    return failed(
      `The tags seem to be ${away.toFixed(1)} m from ${parent}, so the detector has the wrong tag size. ` +
        "Give it the edge of the black square in metres: `size` in apriltag_ros, whose default is 1.",
    );
  }
  const unlisted = io.camera.unlistedTags.describeAt(io.armNow()?.time ?? 0);
  return unlisted
    ? failed(`Nothing may move: ${unlisted}.`)
    : ok(`They are about ${away.toFixed(2)} m from ${parent}.`);
};
