import { existsSync, globSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../intents/errors.ts";
import { parse } from "../../../intents/parse.ts";
import { readText, readYamlFile } from "../../../launch/files.ts";
import { type PddlProblem, readProblem } from "./pddl.ts";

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
