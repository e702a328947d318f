import { isAtHome, unseenIn } from "../../../bridge/state/view.ts";
import { Fault, quoteAll } from "../../../intents/errors.ts";
import { isNameless } from "../../../intents/scene.ts";
import { LOST_LABEL } from "../../../perception/tracking/contents.ts";
import { type Check, failed, ok, warning } from "./check.ts";

export const camera: Check = ({ observation, io }) => {
  if (observation instanceof Fault) throw observation;
  const { source: { key, listed, noun }, topic } = io.camera;
  const loose = observation.scene.objects.filter(({ fixed }) => !fixed);
  const idsOf = (sighting: string) => loose.filter((object) => object.sighting === sighting).map(({ id }) => id);
  const { length: count } = idsOf("seen"), recalled = idsOf("inferred");
  if (count === 0 && listed.length === 0) {
    return warning("It shows no object. Put one on the table, so that it can be checked.");
  }
  const isHome = isAtHome(io.arm, observation.state.joints);
  if (count === 0) {
    const cause = isHome ? "" : "The arm is away from home: if it hides them all, jog it aside. ";
    const cure = `Check the camera, the ${noun} detector and the names under perception.${key}.`;
    return failed(`No ${noun} of the profile is on ${topic}. ${cause}${cure}`);
  }
  const unseen = unseenIn(observation.scene, io).map(({ id }) => id);
  const advice = isHome
    ? `The arm does not avoid what is not seen: turn each ${noun} to the camera, or take its object off the table.`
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
    observation.scene.objects.some((object) => isNameless(object) && object.supports.length > 0) &&
    "Room is kept for what earlier runs left in containers. If those are empty, run `afford emptied`.",
    observation.scene.objects.some(({ label, fixed }) => fixed && label === LOST_LABEL) &&
    "Room is kept on the table for what an earlier run lost sight of. If that is gone, run `afford emptied table`.",
  ].filter(Boolean);
  if (doubts.length > 0) return warning(doubts.join(" "));
  return ok(`It shows ${count === 1 ? "1 object" : `${count} objects`}, in fresh frames.`);
};

/** The perception source's own check, listed under the source's name. */
export const source: Check = async ({ io, signal }) => {
  const { checks, source: { key } } = io.camera;
  const finding = await checks.examine?.({ seconds: io.profile.timeouts.link, signal });
  const hazard = finding?.verdict !== "failed" && checks.hazardAt?.(io.armNow()?.time ?? 0);
  const worst = hazard ? failed(`Nothing may move: ${hazard}.`) : finding;
  return worst && { ...worst, check: key };
};
