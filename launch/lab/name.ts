import { Naming } from "../../agent/naming/naming.ts";
import { hasName, nameSchema, namesIn, type Note } from "../../agent/naming/notes.ts";
import type { RosRobot } from "../../bridge/robot.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { parse, sourceOf } from "../../intents/input/parse.ts";
import { findObject, type Scene } from "../../intents/scene.ts";
import { coordinates } from "../../intents/units.ts";
import { StopSignals } from "../../system/signals.ts";
import { columns, print, printable, warnOfBlockedView } from "../../system/terminal.ts";
import { hasPictures, namesOf } from "../robot/names.ts";
import { connectProfile } from "../robot/profiles.ts";
import { lastShown, withShownIds } from "../robot/shown_ids.ts";
import { showLook } from "./named_look.ts";

interface NameFlags {
  readonly robot: string;
  readonly fixed?: boolean;
  readonly forget?: true;
  readonly absent?: true;
}

/** Gives an object a name, forgets one, or lists them. */
export async function name(words: readonly string[], flags: NameFlags): Promise<void> {
  refuseIncomplete(words, flags);
  using stops = new StopSignals();
  await using robot = await connectProfile(flags.robot, { signal: stops.signal, watchOnly: true });
  if (!hasPictures(robot)) {
    throw new InputError(`"${robot.identity.name}" does not find its objects in pictures. Name them in its profile.`);
  }
  warnOfBlockedView(robot);
  await nameOn(robot, words, flags, stops.signal);
}

function refuseIncomplete(words: readonly string[], { fixed, forget, absent }: Omit<NameFlags, "robot">): void {
  const hasFlag = fixed !== undefined || forget || absent;
  if (hasFlag && words.length === 0) throw new InputError("Say which object. `afford look` shows their ids.");
  if (!hasFlag && words.length === 1) throw new InputError("Give the new name after the id, or --fixed, or --forget.");
}

async function nameOn(
  robot: RosRobot,
  words: readonly string[],
  { fixed, forget, absent }: Omit<NameFlags, "robot">,
  signal: AbortSignal,
): Promise<void> {
  const shown = await lastShown(robot.identity), photograph = (signal: AbortSignal) => robot.photograph(signal);
  const observe = async (signal: AbortSignal) => withShownIds(await robot.observe(signal), shown);
  const view = { observe, photograph, rules: robot.rules };
  const naming = new Naming({ robot: view, store: namesOf(robot.identity) }), scene = await naming.observe(signal);
  const [id, ...rest] = words, object = id === undefined ? undefined : findObject(scene, id);
  if (!object && !absent && !forget && shown.some(({ key }) => key === id)) {
    throw new InputError(
      `${quoteAll([id])} is not where the last picture showed it. Take a new one with \`afford look\`.`,
    );
  }

  if (absent) await noteAbsent(naming, words.join(" "));
  else if (forget && object && rest.length === 0) await naming.forget(object.id, signal);
  else if (forget) await forgetName(naming, words.join(" "));
  else if (id !== undefined) await naming.rename(id, { label: rest.join(" ") || undefined, fixed }, signal);

  print(describeNotes(naming, naming.scene).join("\n"));
  await showLook(robot, naming, naming.scene);
}

async function noteAbsent(naming: Naming, name: string): Promise<void> {
  parse(nameSchema, sourceOf(name, "--absent"));
  const [bearer] = naming.notebook.notes.flatMap((note) => hasName(note, name) && naming.bearerOf(note) || []);
  if (bearer) throw new InputError(`${quoteAll([bearer.id])} has that name. If that is wrong, --forget it first.`);
  await naming.answer(name, []);
  print(printable(`Noted: none of the objects in view is ${quoteAll([name])}.`));
}

/** Also for an object that is not on the table, and so has no id. */
async function forgetName(naming: Naming, name: string): Promise<void> {
  const { notebook } = naming;
  const isMeant = (note: Note) => namesIn(note).some((it) => it.toLowerCase() === name.toLowerCase());
  if (!notebook.notes.some(isMeant)) {
    const names = quoteAll(new Set(notebook.notes.flatMap(namesIn))) || "none";
    throw new InputError(`No object has the id or the name ${quoteAll([name])}. Names that were given: ${names}`);
  }
  await naming.drop(isMeant);
}

function describeNotes(naming: Naming, scene: Scene): string[] {
  const rows = naming.notebook.notes.filter((note) => namesIn(note).length > 0 || note.fixed).map((note) => {
    const object = findObject(scene, naming.bearerOf(note)?.id ?? "");
    const where = coordinates(object?.pose.position ?? note.position), id = object?.id ?? "not recognised now";
    const form = note.form + (note.fixed ? ", fixed" : "");
    return [namesIn(note).join(", ") || "-", id, where, coordinates(note.size), form];
  });
  return rows.length > 0
    ? columns([["name", "id", "last seen at", "size", "form"], ...rows])
    : ["No object has a name."];
}
