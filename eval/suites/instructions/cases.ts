import { z } from "zod";
import { parse, readYaml, type Source, sourceOf } from "../../../intents/input/parse.ts";

/** An instruction, with all that is needed to judge what comes of it. */
export interface InstructionCase {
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

const TUNING_FILES = [
  "which_objects",
  "how_many",
  "where_to",
  "arrangements",
  "dialogue",
  "form",
  "roundabout",
  "mixed",
  "spoken",
  "talk",
  "tasks",
];
const SET_ASIDE_FILES = ["set_aside/household", "set_aside/benchmarks"];
const SCENE_FILES = [
  "scenes",
  ...["spoken", "talk", "tasks", ...SET_ASIDE_FILES].map((file) => `cases/${file}.scenes`),
];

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

export function loadCases(): InstructionCase[] {
  const scenes = Object.fromEntries(
    SCENE_FILES.flatMap((file) => Object.entries(parse(z.record(z.string(), z.unknown()), read(`${file}.yaml`)))),
  );
  const entries = [...TUNING_FILES, ...SET_ASIDE_FILES].flatMap((file) =>
    Object.entries(parse(casesSchema, read(`cases/${file}.yaml`))).flatMap(([kind, entries]) =>
      entries.map((entry) => ({ ...entry, kind, setAside: SET_ASIDE_FILES.includes(file) }))
    )
  );
  return [...Map.groupBy(entries, ({ kind }) => kind).values()].flatMap((ofKind) =>
    ofKind.map(({ say, scene, goal, ...entry }, index) => {
      const name = `${entry.kind.replaceAll(" ", "-")}-${index + 1}`;
      return {
        ...entry,
        name,
        say: [say].flat(),
        scene: sourceOf({ objects: scenes[scene] }, scene),
        goal: goal === undefined ? undefined : sourceOf(goal, name),
      };
    })
  );
}
