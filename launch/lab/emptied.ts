import type { Profile } from "../../bridge/profile/profile.ts";
import { lastTable } from "../../bridge/state/checkpoints.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import type { Id } from "../../intents/scene.ts";
import { fixtureOn } from "../../perception/objects.ts";
import { sourceOf } from "../../perception/registry.ts";
import { TAKEN_AWAY } from "../../perception/tracking/contents.ts";
import { print, printable } from "../../system/terminal.ts";
import { checkpointsOf, noteEmptied } from "../robot/checkpoints.ts";
import { loadProfile } from "../robot/profiles.ts";

/** Records that a person has emptied some containers, for the robot's next look. It needs no connection. */
export async function emptied(names: readonly string[], robot: string): Promise<void> {
  const profile = await loadProfile(robot), labels = await containersOf(profile), all = [...labels.keys()];
  if (all.length === 0) {
    throw new InputError(`No container is known of "${profile.name}", so none is taken to be full.`);
  }
  if (names.length === 0 && all.length > 1) throw new InputError(`Say which you have emptied: ${quoteAll(all)}.`);

  const ids = names.length === 0 ? all : names.map((name) => {
    const [id, another] = labels.has(name)
      ? [name]
      : all.filter((id) => labels.get(id)!.toLowerCase() === name.toLowerCase());
    if (id !== undefined && another === undefined) return id;
    throw new InputError(
      `${id === undefined ? "Unknown" : "Ambiguous"} container ${quoteAll([name])}. Valid ids: ${quoteAll(all)}`,
    );
  });
  await noteEmptied(profile, ids);
  print(printable(`Noted as empty: ${quoteAll(ids)}.`));
}

/** The labels, by id, of those that the profile lists and those that the last run saw. */
async function containersOf(profile: Profile): Promise<Map<Id, string>> {
  const { table, fixtures, perception: { labels } } = profile;
  const { objects } = lastTable(await checkpointsOf(profile, { writable: false }), Date.now());
  const stated = (label: string) =>
    Object.entries(labels).find(([name, entry]) => (entry.label ?? name) === label)?.[1];
  const noted = objects.map((object) => ({ ...object, form: object.form ?? stated(object.label)?.form }));
  const containers = [...fixtures.map((fixture) => fixtureOn(table, fixture)), ...sourceOf(profile).listed, ...noted]
    .filter(({ form }) => form === "container");
  const filled = objects.flatMap(({ container }) => container && container.id !== TAKEN_AWAY.id ? container : []);
  return new Map([...filled, ...containers].map(({ id, label }) => [id, label]));
}
