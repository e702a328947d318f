import type { Left } from "../../../intents/goals/partial.ts";
import { fitsInto } from "../../../intents/goals/placement/packing.ts";
import { describeRefusal } from "../../../intents/guard.ts";
import { nameOf } from "../../../intents/option.ts";
import { isRefusal, type Refusal } from "../../../intents/ports.ts";
import { heldObject, type SceneObject } from "../../../intents/scene.ts";
import { staged } from "../../skills/mod.ts";
import type { OptionFilter } from "./filter.ts";
import { hostOf, parkingFor, type PlacementSampler, placesFor } from "./placements.ts";

/**
 * What keeps a layout from coming about, or undefined if it could still be worked on. Ask it where search came
 * closest: before that, most refusals name an obstruction that a later move clears.
 */
export function diagnoseFailure(placing: PlacementSampler, filter: OptionFilter): string | undefined {
  const { progress } = placing;
  const next = progress.unsettled.filter((object) =>
    !progress.isCovered(object.id) && (progress.isReady(object) || progress.isInTheWay(object))
  );
  const stuck = next.flatMap((object) => {
    const refusals = refusalsOfAll(object, placing, filter, progress.isReady(object) ? "places" : "parking");
    return refusals ? [{ object, refusal: commonest(refusals) }] : [];
  });

  const immovable = stuck.find(({ refusal }) => refusal?.atPick && !refusal.blockers?.length);
  const cause = immovable ?? (2 * stuck.length > next.length ? stuck[0] : undefined);
  if (!cause) return undefined;
  const { object, refusal } = cause, name = nameOf(progress.scene, object.id);
  if (refusal?.blockers?.length && !refusal.atPick) {
    return `there is no room for ${name}, as ${describeRefusal(refusal)}`;
  }
  if (refusal) return describeRefusal(refusal);
  return progress.isReady(object)
    ? `no place that was tried meets all that the goal asks of ${name}`
    : `there is no room to put ${name} aside`;
}

/** The objects that a layout has yet to place, with the reasons, if none of them can be placed from here. */
export function stuckAt(placing: PlacementSampler, filter: OptionFilter): Left[] | undefined {
  const { progress } = placing, { scene } = progress, stuck: Left[] = [];
  for (const object of progress.unsettled.filter((object) => progress.isReady(object))) {
    const refusals = refusalsOfAll(object, placing, filter, "places");
    // What hides an object may be gone at the next look.
    if (!refusals || object.sighting === "held" || refusals.some(({ rule }) => rule === "observation_age")) return;
    stuck.push({ id: object.id, reason: whyLeft(object, placing, refusals) });
  }
  return stuck.length > 0 && !heldObject(scene) ? stuck : undefined;
}

/** In words, why an object stays where it is, from the refusals of all its places. */
export function whyLeft(object: SceneObject, placing: PlacementSampler, refusals: readonly Refusal[]): string {
  const { progress } = placing, { scene } = progress, name = nameOf(scene, object.id), host = hostOf(object, progress);
  // The room that others have taken meanwhile is not why an object that cannot be picked is left.
  const unpickable = host && pickRefusalOf(object, placing);
  const refusal = unpickable?.unsure ? unpickable : commonest(refusals), [x, y, z] = object.size;
  if (host?.form === "container" && !fitsInto(host, object)) {
    const fitsTurned = fitsInto(host, { size: [x, z, y] }) || fitsInto(host, { size: [z, y, x] });
    const unless = fitsTurned ? " as it lies, and the arm cannot turn things over or upright" : "";
    return `${name} does not fit in ${nameOf(scene, host.id)}${unless}`;
  }
  if (!refusal) return `no place that was tried meets all that the goal asks of ${name}`;
  if (!host || refusal.atPick || refusal.rule !== "collision" || !progress.isCovered(host.id)) {
    return describeRefusal({ ...refusal, reason: refusal.reason + whyItStaysSo(object, refusal, placing) });
  }
  const cure = host.unknownFill ? ". Once it is empty, say so with `afford emptied`" : "";
  return `${nameOf(scene, host.id)} is full${cure}`;
}

/** Why an object cannot be picked, if that is what keeps it from being put aside. */
function pickRefusalOf(object: SceneObject, placing: PlacementSampler): Refusal | undefined {
  const { progress: { scene }, planning: { guard } } = placing;
  for (const option of parkingFor(object, placing)) {
    const refusal = guard.check(scene, option);
    if (!refusal || refusal.atPick) return refusal;
  }
}

/** A clause on why a container that is refused cannot be emptied, or a pack cannot be parted. Empty for all else. */
function whyItStaysSo(
  object: SceneObject,
  { rule, atPick, blockers = [] }: Refusal,
  placing: PlacementSampler,
): string {
  const { progress, planning: { skills, guard } } = placing, { scene } = progress;
  if (rule === "covered" && object.form === "container") {
    const stuck = blockers.map((id) => pickRefusalOf(progress.object(id), placing)).find((it) => it !== undefined);
    return stuck ? `, and a container is moved only once it is empty, but ${stuck.reason}` : "";
  }
  if (rule !== "collision" || !atPick || blockers.length === 0) return "";
  const refusals = skills.flatMap((skill) =>
    [...skill.partings?.(scene, [object.id]) ?? []].map((option) => guard.check(scene, staged(skill, scene, option)))
  );
  if (refusals.length === 0 || !refusals.every((it) => it !== undefined)) return "";
  const { reason } = refusals.find(({ rule }) => rule === "topple") ?? commonest(refusals)!;
  return `, and they cannot be parted: ${reason}`;
}

/** Why each of an object's own places, or each place to park it, is refused. Undefined if one is not. */
export function refusalsOfAll(
  object: SceneObject,
  placing: PlacementSampler,
  filter: OptionFilter,
  which: "places" | "parking",
): Refusal[] | undefined {
  const refusals: Refusal[] = [];
  for (const option of (which === "places" ? placesFor : parkingFor)(object, placing)) {
    const refusal = filter(option);
    if (!isRefusal(refusal)) return undefined;
    // What cannot be lifted may yet be brought to another place on the table.
    if (refusal.atPick && option.supports.length > 0) return [refusal];
    refusals.push(refusal);
  }
  return refusals;
}

/** A refusal under the rule that refused the most. One of the pick comes first, since no other place would mend it. */
function commonest(refusals: readonly Refusal[]): Refusal | undefined {
  const byRule = [...Map.groupBy(refusals, ({ rule }) => rule).values()];
  const [most = []] = byRule.sort((a, b) => b.length - a.length);
  return most.find(({ atPick }) => atPick) ?? most[0];
}
