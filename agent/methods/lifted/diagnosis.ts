import { describeRefusal } from "../../../intents/guard.ts";
import { nameOf } from "../../../intents/option.ts";
import { isRefusal, type Refusal } from "../../../intents/ports.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import type { Left } from "../../planner.ts";
import type { OptionFilter } from "./filter.ts";
import { parkingFor, type PlacementSampler, placesFor } from "./placements.ts";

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
    const refusals = refusalsOfAll(object, placing, filter);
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

/** The objects that have yet to move, if each is bound for a container that has no room left for it. */
export function overflowOf(placing: PlacementSampler, filter: OptionFilter): Left[] | undefined {
  const { progress } = placing, { scene, layout, unsettled } = progress;
  const left = unsettled.flatMap((object): Left[] => {
    const hosts = layout.get(object.id)?.regions.flatMap(({ host }) => host === undefined ? [] : progress.object(host));
    const container = hosts?.find(({ id, form }) => form === "container" && progress.isCovered(id));
    if (!container || object.sighting === "held" || !progress.isReady(object)) return [];
    // One that is covered waits for what covers it.
    const refusals = progress.isCovered(object.id) ? [] : refusalsOfAll(object, placing, filter);
    if (!refusals || refusals.some(({ atPick }) => atPick)) return [];
    if ((commonest(refusals)?.rule ?? "collision") !== "collision") return [];
    const cure = container.unknownFill ? ". Once it is empty, say so with `afford emptied`" : "";
    return [{ id: object.id, reason: `${nameOf(scene, container.id)} is full${cure}` }];
  });
  return left.length === unsettled.length ? left : undefined;
}

/** Why each place for an object is refused, or undefined if one is not. */
function refusalsOfAll(object: SceneObject, placing: PlacementSampler, filter: OptionFilter): Refusal[] | undefined {
  const refusals: Refusal[] = [];
  for (const option of placing.progress.isReady(object) ? placesFor(object, placing) : parkingFor(object, placing)) {
    const refusal = filter(option);
    if (!isRefusal(refusal)) return undefined;
    if (refusal.atPick) return [refusal];
    refusals.push(refusal);
  }
  return refusals;
}

/** The first refusal under the rule that refused the most. */
function commonest(refusals: readonly Refusal[]): Refusal | undefined {
  const byRule = [...Map.groupBy(refusals, ({ rule }) => rule).values()];
  return byRule.sort((a, b) => b.length - a.length)[0]?.[0];
}
