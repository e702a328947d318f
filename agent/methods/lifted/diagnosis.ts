import { describeRefusal } from "../../../intents/guard.ts";
import { nameOf, type Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import type { Left } from "../../planner.ts";
import type { Veto } from "./filter.ts";
import { parkingFor, placesFor, type Placing } from "./placements.ts";

/**
 * What keeps a layout from coming about, or undefined if it could still be worked on. Ask it where search came
 * closest: before that, most refusals name an obstruction that a later move clears.
 */
export function impasseOf(placing: Placing, veto: Veto): string | undefined {
  const { survey } = placing;
  const next = survey.unsettled.filter((object) =>
    !survey.isCovered(object.id) && (survey.isReady(object) || survey.isInTheWay(object))
  );
  const stuck = next.flatMap((object) => {
    const refusals = refusalsOfAll(optionsFor(object, placing), veto);
    return refusals ? [{ object, refusal: commonest(refusals) }] : [];
  });

  const immovable = stuck.find(({ refusal }) => refusal?.atPick && !refusal.blockers?.length);
  const cause = immovable ?? (2 * stuck.length > next.length ? stuck[0] : undefined);
  if (!cause) return undefined;
  const { object, refusal } = cause, name = nameOf(survey.scene, object.id);
  if (refusal?.blockers?.length && !refusal.atPick) {
    return `there is no room for ${name}, as ${describeRefusal(refusal)}`;
  }
  if (refusal) return describeRefusal(refusal);
  return survey.isReady(object)
    ? `no place that was tried meets all that the goal asks of ${name}`
    : `there is no room to put ${name} aside`;
}

/** The objects that have yet to move, if each is bound for a container that has no room left for it. */
export function overflowOf(placing: Placing, veto: Veto): Left[] | undefined {
  const { survey } = placing, { scene, layout, unsettled } = survey;
  const left = unsettled.flatMap((object): Left[] => {
    const container = layout.get(object.id)?.spots.flatMap(({ host }) => host === undefined ? [] : survey.object(host))
      .find(({ id, form }) => form === "container" && survey.isCovered(id));
    if (!container || object.sighting === "held" || !survey.isReady(object)) return [];
    // One that is covered waits for what covers it.
    const refusals = survey.isCovered(object.id) ? [] : refusalsOfAll(optionsFor(object, placing), veto);
    if (
      !refusals || refusals.some(({ atPick }) => atPick) || (commonest(refusals)?.rule ?? "collision") !== "collision"
    ) {
      return [];
    }
    const cure = container.unknownFill ? ". Once it is empty, say so with `afford emptied`" : "";
    return [{ id: object.id, reason: `${nameOf(scene, container.id)} is full${cure}` }];
  });
  return left.length === unsettled.length ? left : undefined;
}

function optionsFor(object: SceneObject, placing: Placing): Iterable<Option> {
  const demand = placing.survey.layout.get(object.id);
  return demand && placing.survey.isReady(object) ? placesFor(object, demand, placing) : parkingFor(object, placing);
}

/** Why each of some options is refused, or undefined if one is not. */
function refusalsOfAll(options: Iterable<Option>, veto: Veto): Refusal[] | undefined {
  const refusals: Refusal[] = [];
  for (const option of options) {
    const refusal = veto(option);
    if (!refusal) return undefined;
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
