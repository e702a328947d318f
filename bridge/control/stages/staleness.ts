/** Reasons why a motion that was planned on one scene may not be made in a later one. */
import { footprintsMeet } from "../../../intents/geometry.ts";
import { displacement, nameOf, type Option } from "../../../intents/option.ts";
import type { Refusal } from "../../../intents/ports.ts";
import { containerOf, type Id, loadOf, objectOf, type Scene } from "../../../intents/scene.ts";

/** An object that has moved further than this since an option was planned has made the option stale. In metres. */
const STALE_DISTANCE = 0.01;
/** More than opening fingers reach past what they let go of, in metres. */
const FINGER_ROOM = 0.06;

/** Refuses if one of some objects is no longer where it was when a motion was planned. */
export function staleness(planned: Scene, now: Scene, ids: readonly Id[]): Refusal | undefined {
  const moved = ids.find((id) => (displacement(planned, now, id) ?? Infinity) > STALE_DISTANCE);
  return moved === undefined ? undefined : { rule: "stale", reason: `${nameOf(planned, moved)} has moved` };
}

/** Refuses if something has come near an option's target, where the fingers need room to open. */
export function newNeighbour(planned: Scene, now: Scene, option: Option): Refusal | undefined {
  const target = { pose: option.pose, size: objectOf(now, option.object).size };
  const near = now.objects.filter((other) => other.id !== option.object && footprintsMeet(target, other, FINGER_ROOM));
  const come = near.find(({ id }) => staleness(planned, now, [id]));
  return come && { rule: "stale", reason: `${nameOf(now, come.id)} has come near the target` };
}

/** Refuses if something now rests on an object that is to be picked. */
export function loaded(scene: Scene, id: Id): Refusal | undefined {
  const blockers = loadOf(scene, id).map((load) => load.id);
  if (blockers.length === 0) return undefined;
  return { rule: "stale", reason: `${nameOf(scene, id)} carries something`, blockers };
}

/** Refuses if a clear view lacks one of some objects, and no container explains it. */
export function vanished(scene: Scene, ids: readonly Id[]): Refusal | undefined {
  const gone = scene.objects.find((it) =>
    ids.includes(it.id) && it.unconfirmed && !it.untracked && !containerOf(scene, it)
  );
  return gone && { rule: "observation_age", reason: `${nameOf(scene, gone.id)} is out of sight` };
}
