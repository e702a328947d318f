import { bottomOf, type Box, footprintsMeet, topOf, type Vec3 } from "../../intents/geometry.ts";
import { filledBy, nameOf, type Option } from "../../intents/option.ts";
import type { Refusal } from "../../intents/ports.ts";
import { type Scene, WALL } from "../../intents/scene.ts";
import type { Obstacle } from "../collision/obstacles.ts";
import { add } from "../kinematics/transform.ts";
import type { GripperFootprint } from "./footprint.ts";
import { blockedAt, inColumn, outsideWorkspace } from "./refusals.ts";

/** An object is let go this far above its place, so that it is never pressed into it. A floor's height is a guess. */
const RELEASE_GAP = { onTop: 0.001, inside: 0.004, overRim: 0.008 };

/** An object may be put flush against another, but any more overlap than this would land it on the edge. */
export const FLUSH = 0.0002;

/** By how much an object may hang higher in the fingers than the camera had it, in metres. */
const HEIGHT_ERROR = 0.004;

/** Where an option's object may be let go. */
export interface Release {
  /** Its place or, where a container's fill is unknown, the same place at the height of the rim. */
  readonly target: Box;
  readonly neighbours: readonly Obstacle[];
  /** How far above the target, in metres. In a container that may be up to just over the rim. */
  readonly least: number;
  readonly most: number;
  /** What `most` would be without the rule `max_drop`. */
  readonly unruled: number;
  /** How far it may fall from the target itself, in metres. */
  readonly fall: number;
}

/**
 * Refuses a target that is taken, roofed over, outside the workspace, or too far to fall from. `offset` is
 * the furthest that the tool may be from the centre of the object.
 */
export function releaseOf(
  footprint: GripperFootprint,
  scene: Scene,
  option: Option,
  { size, round, offset }: { size: Vec3; round: boolean; offset: number },
): Release | Refusal {
  const limit = (footprint.model.spec.rules?.max_drop ?? Infinity) - HEIGHT_ERROR;
  const container = filledBy(scene, option), isBlind = container?.unknownFill === true;
  const place = { pose: option.pose, size, round };
  const lift = isBlind ? Math.max(0, topOf(container) - bottomOf(place)) : 0;
  const target = isBlind
    ? { ...place, pose: { ...place.pose, position: add(place.pose.position, [0, 0, lift]) } }
    : place;
  const neighbours = footprint.neighbours(scene, option.object, target, offset);
  const action = () => `put ${nameOf(scene, option.object)} there`, met = inColumn(target, neighbours, FLUSH);
  if (footprint.isOutside(target)) return outsideWorkspace(action());
  if (met.length > 0) return blockedAt(scene, target, met, action());

  // What it is to rest on may now be seen a little higher than when the option was chosen.
  const beneath = neighbours.filter((it) => it.id !== undefined && footprintsMeet(target, it, -FLUSH));
  const sunk = Math.max(scene.table.height, bottomOf(target), ...beneath.map(({ top }) => top)) - bottomOf(target);
  const least = sunk + RELEASE_GAP[isBlind ? "overRim" : container ? "inside" : "onTop"];
  if (!container) return { target, neighbours, least, most: least, unruled: least, fall: 0 };

  const fall = isBlind ? bottomOf(target) - bottomOf(container) - WALL : 0;
  const overRim = topOf(container) + WALL + RELEASE_GAP.inside - bottomOf(target);
  const most = Math.max(least, Math.min(overRim, limit - fall));
  if (!isBlind || fall + least <= limit) {
    return { target, neighbours, least, most, unruled: Math.max(least, overRim), fall };
  }
  const reason = `it is not known what ${nameOf(scene, container.id)} holds, and ${nameOf(scene, option.object)} ` +
    `would fall ${(fall + least).toFixed(3)} m from above its rim. If it is empty, say so with \`afford emptied\``;
  return { rule: "max_drop", reason };
}
