import type { Id, SceneObject } from "../../intents/scene.ts";
import type { FusedDetection } from "../detection.ts";
import { sceneObjectOf } from "../objects.ts";
import type { Stated } from "../settings.ts";
import { isOutvoted, plausibleLabels, type Votes, withVotes } from "./votes.ts";

/** An object as it is followed from observation to observation. */
export interface Track {
  readonly object: SceneObject;
  /** The id that its detection last had. */
  readonly detectedAs: string;
  readonly votes: Votes;
  /** What the profile states for its label. */
  readonly stated: Stated | undefined;
  /** What last showed where it is, in this task: the camera, the hand that let it go, or a person. */
  readonly evidence?: "seen" | "set down" | "dropped" | "told" | undefined;
  /** Since it was last seen, it has slipped from the hand, or has gone missing from a clear view while the arm worked. */
  readonly mishap?: "slipped" | "lost" | undefined;
}

/**
 * A track with one more detection, or a new one. `forerunner` stood at the same place: if that was this object by
 * another name, its rules must still hold.
 */
export function withDetection(id: Id, fused: FusedDetection, track: Track | undefined, forerunner = track): Track {
  const known = track?.object, votes = withVotes(track?.votes ?? new Map(), fused.votes);
  const labels = plausibleLabels(votes), label = known && !isOutvoted(known.label, votes) ? known.label : labels[0];
  const stated = label === fused.label ? fused.stated : track?.stated;
  const object = known?.sighting === "held" ? known : sceneObjectOf({ ...fused, id, label, stated });
  const earlier = forerunner ? [forerunner.object.label, ...forerunner.object.otherLabels ?? []] : [];
  const otherLabels = [...new Set([...labels, ...earlier])].filter((other) => other !== object.label);
  const learnt = {
    ...object.round === "unknown" && known?.round !== undefined && { round: known.round },
    ...known?.fixed && { fixed: true },
    ...known?.failedGrasps && { failedGrasps: known.failedGrasps },
    ...otherLabels.length > 0 && { otherLabels },
  };
  const detectedAs = track && fused.ids.includes(track.detectedAs) ? track.detectedAs : fused.id;
  return { object: { ...object, ...learnt, seenAt: fused.time }, detectedAs, votes, stated, evidence: "seen" };
}
