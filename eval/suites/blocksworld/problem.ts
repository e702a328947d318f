import { existsSync, globSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../intents/errors.ts";
import { placed } from "../../../intents/goals/conditions/assign.ts";
import { stack } from "../../../intents/goals/conditions/stack.ts";
import { type Condition, type Goal, goalOf } from "../../../intents/goals/goal.ts";
import { ON_TABLE } from "../../../intents/goals/placement/table.ts";
import { parse } from "../../../intents/input/parse.ts";
import { loadOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { readText, readYamlFile } from "../../../system/files.ts";
import { type PddlProblem, readProblem, towersOf } from "./pddl.ts";

export interface Instance {
  /** Its file, within the folder. */
  readonly name: string;
  readonly problem: PddlProblem;
  /** In options, from an index.json beside it; null if that calls it unsolvable. It is used only to report. */
  readonly optimum: number | null | undefined;
}

const indexSchema = z.array(z.object({ file: z.string(), optimalLength: z.number().nullable() }));

/** The problems of a folder and of those below it, or of one file. */
export async function readInstances(path: string): Promise<Instance[]> {
  if (!existsSync(path)) throw new InputError(`${path}: there is no such folder`);
  const [folder, names] = statSync(path).isDirectory()
    ? [path, globSync("**/*.[pP][dD][dD][lL]", { cwd: path })]
    : [dirname(path), [basename(path)]];
  const optima = new Map<string, number | null>();
  for (const index of new Set(names.map((name) => join(folder, dirname(name), "index.json")))) {
    for (const { file, optimalLength } of existsSync(index) ? parse(indexSchema, await readYamlFile(index)) : []) {
      optima.set(join(dirname(index), file), optimalLength && optimalLength / 2);
    }
  }
  const instances: Instance[] = [];
  for (const name of names.toSorted(new Intl.Collator("en", { numeric: true }).compare)) {
    const file = join(folder, name), problem = readProblem(await readText(file), file);
    if (problem) instances.push({ name, problem, optimum: optima.get(file) });
  }
  if (instances.length === 0) throw new InputError(`${path}: holds no PDDL problem`);
  return instances;
}

const SIDE = 0.04, SPACING = 0.15;

/** The problem's towers in a row, on a table with room for all. */
export function sceneOf(problem: PddlProblem): Scene {
  const objects = towersOf(problem).flatMap((tower, column) =>
    tower.map((id, level): SceneObject => ({
      id,
      label: "block",
      form: "solid",
      size: [SIDE, SIDE, SIDE],
      pose: { position: [0, column * SPACING, (level + 0.5) * SIDE], yaw: 0 },
      supports: tower.slice(Math.max(0, level - 1), level),
      sighting: "seen",
      seenAt: 0,
    }))
  );
  const width = SPACING * (objects.length + 4);
  return { table: { height: 0, area: { min: [0, 0], max: [width, width] } }, objects, time: 0 };
}

export function goalOfProblem({ goal }: PddlProblem): Goal {
  const onTable = (id: string) => placed(id, { region: ON_TABLE, words: () => "on the table" });
  const clear = (id: string): Condition => ({
    objects: [id],
    holds: (scene) => loadOf(scene, id).length === 0,
    layOut(draft) {
      const wantedOn = (block: string) => goal.find(([predicate, upper]) => predicate === "on" && upper === block)?.[2];
      if (goal.some(([predicate, , lower]) => predicate === "on" && lower === id)) {
        draft.refuse(`${id} cannot be both clear and covered`);
      }
      for (const load of loadOf(draft.scene, id)) if (wantedOn(load.id) === undefined) onTable(load.id).layOut(draft);
    },
    describe: () => `${id} clear`,
  });
  return goalOf(...goal.flatMap(([predicate, a = "", b = ""]) => {
    if (predicate === "on") return stack([[b], [a]]);
    return predicate === "ontable" ? onTable(a) : predicate === "clear" ? clear(a) : [];
  }));
}
