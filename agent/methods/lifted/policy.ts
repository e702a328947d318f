import type { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { isSurface } from "../../../intents/goals/placement/hosts.ts";
import type { Option } from "../../../intents/option.ts";
import { isRefusal } from "../../../intents/ports.ts";
import { shuffled } from "../../../intents/random.ts";
import { beneath, findObject, heldObject, type Id, loadOf, type SceneObject } from "../../../intents/scene.ts";
import { optionFilterOf, partingOf } from "./filter.ts";
import { hostOf, inPackingOrder, parkingFor, type PlacementSampler, placesFor } from "./placements.ts";
import { repackingFor } from "./repacking.ts";

/** How many places are tried for what can be moved aside only by a last resort. */
const ASIDE_TRIES = 8;

/**
 * The options that lead toward a layout, in random order: the paper's task-specific intents. One policy serves every
 * goal. Place an object whose supports are settled all the way down, or else park something that is in the way.
 * Where neither can be done, part what is packed too tightly to grasp, or move aside what is too wide to.
 */
export function* guidedOptions(
  placing: PlacementSampler,
  epsilon: number,
  displaced: readonly Id[],
): Generator<Option> {
  const { progress, rng } = placing, filter = optionFilterOf(placing, epsilon);
  const held = heldObject(progress.scene);
  const movable = held ? [held] : shuffled(rng, progress.unsettled.filter(({ id }) => !progress.isCovered(id)));
  const blockers = new Set<Id>(), hemmedIn = new Map<Id, readonly Id[]>(), ungraspable = new Set<SceneObject>();
  const lifting = optionFilterOf(placing, epsilon, placing.planning.skills.filter(({ lastResort }) => !lastResort));

  function firstAllowed(options: Iterable<Option>, judge = filter): Option | undefined {
    const met = new Set<Id>();
    let allowed: Option | undefined;
    for (const option of options) {
      const verdict = judge(option);
      if (!isRefusal(verdict)) {
        allowed = verdict;
        break;
      }
      // What stands at the places for an object does not matter until it can be picked.
      if (verdict.atPick) met.clear();
      for (const id of verdict.blockers ?? []) {
        if (!mustStay(progress, option.object, id) && (!verdict.unsure || progress.layout.has(id))) met.add(id);
      }
      if (!verdict.atPick) continue;
      if (verdict.rule === "collision" && verdict.blockers?.length) hemmedIn.set(option.object, verdict.blockers);
      if (verdict.rule === "grasp" && judge === lifting) ungraspable.add(progress.object(option.object));
      break;
    }
    for (const id of met) blockers.add(id);
    return allowed;
  }

  /** A rim needs room on one side only. A short push frees it, without moving objects that the goal does not name. */
  function sparing({ id, form }: SceneObject): Option | undefined {
    const isSpared = form === "container" && hemmedIn.get(id)?.some((other) => !progress.layout.has(other));
    return isSpared ? partingOf([id], [], placing, epsilon) : undefined;
  }

  // What was moved out of its place to make room waits for all that it may have made room for.
  const turnOf = ({ id }: SceneObject) => displaced.lastIndexOf(id);
  const ready = inPackingOrder(movable.filter((object) => progress.isReady(object)), progress);
  let placed = false, packed = false, turn = -1, awkward: Option | undefined;
  for (const object of ready.sort((a, b) => turnOf(a) - turnOf(b))) {
    if (turnOf(object) > turn && (placed || blockers.size > 0)) break;
    turn = turnOf(object);
    const isPacked = hostOf(object, progress) !== undefined;
    if (packed && isPacked) continue;
    const option = firstAllowed(placesFor(object, placing));
    if (!option) {
      const parting = sparing(object);
      if (parting) return yield parting;
      continue;
    }
    // It waits, since the moves of the others may make room for a better grasp.
    if (placing.planning.guard.reach.isAwkward?.(progress.scene, option)) {
      awkward ??= option;
      continue;
    }
    yield option;
    // Adding to a tower seldom costs a move later, so no other option need be looked at.
    if (progress.layout.get(object.id)!.supports.length > 0) return;
    placed = true;
    packed ||= isPacked;
  }
  if (placed) return;
  if (awkward) return yield awkward;

  for (const object of held ? [] : ready) {
    const option = repackingFor(object, placing, epsilon);
    if (option) return yield option;
  }

  // Parking what has to be parked sooner or later costs no extra move, so no other option need be looked at.
  const inTheWay = movable.filter((object) => object === held || progress.isInTheWay(object));
  const bound = inTheWay.find((object) => progress.mustBeParked(object));
  const forced = bound && firstAllowed(parkingFor(bound, placing), lifting);
  if (forced) return yield forced;

  const tried = new Set<SceneObject>();
  let parked = false;
  // A refusal to park one blocker may name others, so the list is made anew each time.
  while (true) {
    const blocking = held ? [] : shuffled(rng, [...blockers]).flatMap((id) => topsOf(progress, id));
    const object = [...inTheWay, ...blocking].find((other) => !tried.has(other));
    if (!object) break;
    tried.add(object);
    const option = firstAllowed(parkingFor(object, placing), lifting);
    if (!option) continue;
    yield option;
    parked = true;
  }
  if (parked) return;

  const parting = partingOf([...hemmedIn.keys()], blockers, placing, epsilon);
  if (parting) return yield parting;
  // A container is in the way of what goes into it more often than it is worth moving.
  for (const object of [...ungraspable].filter(({ form }) => form === "solid")) {
    const option = firstAllowed(parkingFor(object, placing).take(ASIDE_TRIES));
    if (option) return yield option;
  }
}

/**
 * What an object's place is measured from is not in its way: moving it would move the place. Nor is a container that it
 * goes into or a surface that it goes on, or what that already holds, unloaded to make room.
 */
function mustStay(progress: GoalProgress, object: Id, other: Id): boolean {
  const { layout, scene } = progress, blocker = findObject(scene, other);
  return layout.get(object)?.regions.some(({ anchors, host }) => {
    if (host === undefined) return anchors.includes(other);
    const outer = progress.object(host), isHeld = blocker !== undefined && beneath(scene, blocker).includes(outer);
    const keeps = outer.form === "container" || isSurface(outer, progress.object(object));
    return keeps
      ? host === other || (isHeld && progress.isSettled(other))
      : isHeld && layout.has(other) && progress.isSettled(other);
  }) ?? false;
}

/** What can be taken off an object's pile now: the object itself, if it carries nothing. */
function topsOf(progress: GoalProgress, id: Id): SceneObject[] {
  const object = findObject(progress.scene, id);
  if (!object || object.fixed) return [];
  if (!progress.isCovered(id)) return [object];
  return loadOf(progress.scene, id).flatMap((load) => topsOf(progress, load.id));
}
