import type { Id } from "../../intents/scene.ts";
import { bodyOf, type PerceivedBody } from "../bodies.ts";
import type { Sighting, Stated } from "../detection.ts";
import type { Evidence } from "./evidence.ts";
import { isOutvoted, plausibleLabels, type Votes, withVotes } from "./votes.ts";

/** An object as it is followed from look to look. */
export interface Track {
  readonly object: PerceivedBody;
  /** The id that its detection last had. */
  readonly detectedAs: string;
  readonly votes: Votes;
  /** What the profile states for its label. */
  readonly stated: Stated | undefined;
  readonly evidence?: Evidence | undefined;
  /** Since it was last seen, it has slipped from the hand, or has gone missing from a clear view while the arm worked. */
  readonly mishap?: "slipped" | "lost" | undefined;
}

/**
 * A track with one more sighting, or a new one. `forerunner` stood at the same place: if that was this object by
 * another name, its rules must still hold.
 */
export function withSighting(id: Id, sighting: Sighting, track: Track | undefined, forerunner = track): Track {
  const known = track?.object, votes = withVotes(track?.votes ?? new Map(), sighting.votes);
  const labels = plausibleLabels(votes), label = known && !isOutvoted(known.label, votes) ? known.label : labels[0];
  const stated = label === sighting.label ? sighting.stated : track?.stated;
  const body = known?.sighting === "held" ? known : bodyOf({ ...sighting, id, label, stated });
  const earlier = forerunner ? [forerunner.object.label, ...forerunner.object.otherLabels ?? []] : [];
  const otherLabels = [...new Set([...labels, ...earlier])].filter((other) => other !== body.label);
  const learnt = {
    ...body.round === "unknown" && known?.round !== undefined && { round: known.round },
    ...known?.failedGrasps && { failedGrasps: known.failedGrasps },
    ...otherLabels.length > 0 && { otherLabels },
  };
  const detectedAs = track && sighting.ids.includes(track.detectedAs) ? track.detectedAs : sighting.id;
  return { object: { ...body, ...learnt, seenAt: sighting.time }, detectedAs, votes, stated, evidence: "seen" };
}
