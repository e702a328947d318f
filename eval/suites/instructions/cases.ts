import { createHash } from "node:crypto";
import { z } from "zod";
import { parse, readYaml, type Source, sourceOf } from "../../../intents/parse.ts";

/** An instruction, with all that is needed to judge what comes of it. */
export interface Case {
  readonly name: string;
  readonly kind: string;
  /** What is said, in turn. All but the last lead up to a follow-up. */
  readonly say: readonly string[];
  /** A scene file. */
  readonly scene: Source;
  /** A goal that passes the check, where something is to move. */
  readonly goal: Source | undefined;
  readonly check: string;
  /** No reply to it is looked at while the prompt or the code is tuned. */
  readonly setAside: boolean;
}

const FILES = ["which_objects", "how_many", "where_to", "arrangements", "dialogue", "form"];

const casesSchema = z.record(
  z.string(),
  z.array(z.strictObject({
    say: z.union([z.string(), z.array(z.string())]),
    scene: z.string(),
    goal: z.unknown().optional(),
    check: z.string(),
  })),
);

const read = (path: string): Source => readYaml(Deno.readTextFileSync(new URL(path, import.meta.url)), path);

/** About a third, chosen by a hash of the words so that nobody chooses. */
function isSetAside(say: readonly string[]): boolean {
  return createHash("sha256").update(say.join("\n")).digest().readUInt32BE() % 3 === 0;
}

export function loadCases(): Case[] {
  const scenes = parse(z.record(z.string(), z.unknown()), read("scenes.yaml"));
  const kinds = FILES.flatMap((file) => Object.entries(parse(casesSchema, read(`cases/${file}.yaml`))));
  return kinds.flatMap(([kind, entries]) =>
    entries.map(({ scene, goal, check, ...entry }, index) => {
      const name = `${kind.replaceAll(" ", "-")}-${index + 1}`, say = [entry.say].flat();
      return {
        name,
        kind,
        say,
        scene: sourceOf({ objects: scenes[scene] }, scene),
        goal: goal === undefined ? undefined : sourceOf(goal, name),
        check,
        setAside: isSetAside(say),
      };
    })
  );
}
