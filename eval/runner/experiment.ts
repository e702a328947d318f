import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { z } from "zod";
import { isMethod, loadMethod } from "../../agent/methods/mod.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { parse, readYaml, type Source as Yaml } from "../../intents/input/parse.ts";
import { readYamlFile } from "../../system/files.ts";
import { defaultExportOf, isModule } from "../../system/modules.ts";
import { keyOfCase } from "../results/results.ts";
import type { Case, RunSetup, Suite } from "../suite.ts";
import { SUITES } from "../suites/mod.ts";
import { chooseModelSource, keptRecording, type ModelChoice, type ModelSource } from "./model_source.ts";

/** What a user asks for, as on the command line. */
export interface ExperimentRequest extends ModelChoice {
  /** A built-in suite's name, or the path of a module whose default export is a suite. */
  readonly suite: string;
  readonly path?: string | undefined;
  readonly method?: string | undefined;
  readonly seeds?: number | undefined;
  /** A settings file. */
  readonly settings?: string | undefined;
  /** Each is "key=value", and overrides the file. */
  readonly set?: readonly string[] | undefined;
}

/** A request with everything resolved. It is plain data, from which a worker can run any episode. */
export interface Experiment extends RunSetup<unknown>, ModelSource {
  readonly suite: string;
  readonly seeds: number;
}

export async function resolveExperiment(request: ExperimentRequest, signal: AbortSignal): Promise<Experiment> {
  const suite = await loadSuite(request.suite);
  if (request.path !== undefined && !suite.path) throw new InputError(`The suite ${suite.name} takes no PATH.`);
  if (request.path === undefined && suite.path && !suite.pathIsOptional) {
    throw new InputError(`The suite ${suite.name} needs ${suite.path}: eval ${request.suite} PATH`);
  }
  const modelSource = await chooseModelSource(suite, request, signal);
  const recorded = modelSource.recording === keptRecording(suite.name) ? suite.model?.recorded : undefined;
  return {
    ...modelSource,
    suite: request.suite,
    path: request.path === undefined ? undefined : resolve(request.path),
    method: request.method,
    settings: await readSettings(suite, request, recorded?.settings),
    seeds: request.seeds ?? recorded?.seeds ?? suite.seeds ?? 1,
  };
}

export const isBuiltIn = (suite: string): boolean => Object.hasOwn(SUITES, suite);

export async function loadSuite(nameOrFile: string): Promise<Suite> {
  if (isBuiltIn(nameOrFile)) return (await SUITES[nameOrFile]!()).default;
  if (!isModule(nameOrFile) || !existsSync(nameOrFile)) {
    const valid = `Valid suites: ${Object.keys(SUITES).join(", ")}, or the path of a .ts file of your own`;
    throw new InputError(`There is no suite ${quoteAll([nameOrFile])}. ${valid}`);
  }
  const suite = await defaultExportOf(nameOrFile) as Suite | undefined;
  const isNamed = typeof suite?.name === "string" && /^[\w-]+$/.test(suite.name);
  if (isNamed && typeof suite.cases === "function" && typeof suite.run === "function") return suite;
  throw new InputError(`${nameOrFile}: its default export must be a suite, with a one-word name, cases and run.`);
}

/** Whether `--method` puts another planner in the place of a suite's own. */
export const takesOver = ({ plansWith, ownMethods = [] }: Suite, method: string | undefined): method is string =>
  plansWith !== undefined && method !== undefined && isMethod(method) && ![plansWith, ...ownMethods].includes(method);

/** The cases that an experiment runs, in the suite's order. */
export async function casesOf(suite: Suite, setup: RunSetup<unknown>): Promise<readonly Case[]> {
  const { method } = setup;
  if (takesOver(suite, method)) {
    await loadMethod(method);
    return (await casesOf(suite, { ...setup, method: suite.plansWith })).map((one) => ({ ...one, method }));
  }
  const all = await suite.cases(setup);
  const cases = all.filter(({ method }) => method === (setup.method ?? method));
  if (all.length === 0) throw new InputError(`The suite ${suite.name} has nothing to run with these settings.`);
  if (cases.length === 0) {
    const valid = [...new Set(all.map(({ method }) => method))].join(", ");
    throw new InputError(`With this model, ${suite.name} has no method ${quoteAll([setup.method])}. Valid: ${valid}`);
  }
  const twice = Map.groupBy(cases, keyOfCase).values().find((same) => same.length > 1)?.[0];
  if (twice) throw new InputError(`The suite ${suite.name} has two cases named ${quoteAll([twice.name])}.`);
  return cases;
}

const mapping = z.record(z.string(), z.unknown(), "expected keys with values").nullable();

async function readSettings(
  suite: Suite,
  { settings, set = [] }: ExperimentRequest,
  usual: object = {},
): Promise<unknown> {
  const layers = [...settings === undefined ? [] : [await readYamlFile(settings)], ...set.map(readAssignment)];
  const value = Object.assign({}, usual, ...layers.map((layer) => parse(mapping, layer)));
  if (!suite.settings && Object.keys(value).length > 0) {
    throw new InputError(`The suite ${suite.name} has no settings, so ${quoteAll(Object.keys(value))} cannot be set.`);
  }
  const error: Yaml["error"] = (path, message) => {
    const holder = layers.findLast((layer) => path[0] !== undefined && Object.hasOwn(layer.value ?? {}, path[0]));
    return holder?.error(path, message) ?? new InputError(`The settings of ${suite.name}: ${message}`);
  };
  return suite.settings ? parse(suite.settings, { value, error }) : {};
}

function readAssignment(text: string): Yaml {
  const [, key, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!key) throw new InputError(`--set takes key=value, such as depth=6, and not ${quoteAll([text])}.`);
  return readYaml(`${key}: ${value}`, "--set");
}
