import { z } from "zod";
import { colourOf, kindOf } from "../catalogue.ts";
import { LIMITS } from "../input/limits.ts";
import { child, parse, quoteAll, type Source } from "../input/parse.ts";
import type { Scene, SceneObject } from "../scene.ts";
import { CONDITIONS } from "./conditions/mod.ts";
import { allOf, anyOf, type Goal, goalOf, inTurn } from "./goal.ts";
import { Clause, NothingMatches } from "./selectors/clause.ts";
import { descriptionSchema } from "./selectors/description.ts";
import { type Scope, select } from "./selectors/selector.ts";

const COMBINERS = new Map([["then", inTurn], ["any", anyOf]]);

/** Modifiers that any entry takes. */
const GENERAL = ["per", "when", "unless"];

const ATTRIBUTES = {
  colour: ({ label }: SceneObject) => colourOf(label),
  kind: ({ label }: SceneObject) => kindOf(label),
  label: ({ label }: SceneObject) => label.toLowerCase(),
};

const perSchema = z.enum(["colour", "kind", "label"]).optional();

/** Reads a goal as users write it. Selectors are resolved now, on this scene. */
export function readGoal(source: Source, scene: Scene): Goal {
  refuseTooLarge(source);
  try {
    return readAll(source, { scene, among: scene.objects, onSelected: countingSelections() });
  } catch (error) {
    throw error instanceof NothingMatches ? error.source.error([], error.message) : error;
  }
}

/** Refuses a goal that would be wrong on any scene. It is for when the arm may have to move before it can see one. */
export function refuseMalformedGoal(source: Source): void {
  refuseTooLarge(source);
  if (Array.isArray(source.value)) return itemsOf(source).forEach(refuseMalformedGoal);
  const main = mainKeysOf(source);
  parse(perSchema, child(source, "per"));
  for (const key of keysOf(source)) {
    if (COMBINERS.has(key)) itemsOf(child(source, key)).forEach(refuseMalformedGoal);
    else refuseMalformedDescriptions(child(source, key));
  }
  for (const key of main) {
    try {
      CONDITIONS.get(key)?.read(new Clause(source, key, NO_SCENE));
    } catch (error) {
      if (!(error instanceof SceneNeeded)) throw error;
    }
  }
}

/** Within a condition, every mapping is a description. */
function refuseMalformedDescriptions(source: Source): void {
  const { value } = source;
  if (typeof value !== "object" || value === null) return;
  if (!Array.isArray(value)) parse(descriptionSchema, source);
  for (const key of Array.isArray(value) ? value.keys() : keysOf(source)) {
    refuseMalformedDescriptions(child(source, key));
  }
}

class SceneNeeded extends Error {}

/** Lets a condition be read up to its first look at the scene. What it refuses until then is wrong on any. */
const NO_SCENE: Scope = {
  get among(): never {
    throw new SceneNeeded();
  },
  scene: new Proxy({} as Scene, {
    get() {
      throw new SceneNeeded();
    },
  }),
};

/** Refuses a goal that is too deep, has too many values, or holds too long a text. */
function refuseTooLarge(goal: Source): void {
  let values = 0;
  const walk = (source: Source, depth: number) => {
    const { value } = source;
    if (++values > LIMITS.goalValues) {
      throw goal.error([], `more than the limit of ${LIMITS.goalValues} values. Give it in several parts`);
    }
    if (typeof value === "string" && value.length > LIMITS.labelCharacters) {
      throw source.error([], `longer than the limit of ${LIMITS.labelCharacters} characters`);
    }
    if (typeof value !== "object" || value === null) return;
    // A level of a goal is a mapping and a list.
    if (depth === 2 * LIMITS.goalDepth) {
      throw goal.error([], `nested more deeply than the limit of ${LIMITS.goalDepth}`);
    }
    for (const key of Array.isArray(value) ? value.keys() : keysOf(source)) walk(child(source, key), depth + 1);
  };
  walk(goal, 0);
}

/** A short goal can select much: a description may give every object, and `per` repeats it for each group. */
function countingSelections(): NonNullable<Scope["onSelected"]> {
  let selected = 0;
  return (source, { objects }) => {
    if ((selected += objects.length || 1) <= LIMITS.goalSelections) return;
    throw source.error([], `the goal's selectors give more than the limit of ${LIMITS.goalSelections} objects in all`);
  };
}

function readAll(source: Source, scope: Scope): Goal {
  return Array.isArray(source.value) ? combine(source, allOf, scope) : readEntry(source, scope);
}

function combine(source: Source, combiner: (goals: Goal[]) => Goal, scope: Scope): Goal {
  return combiner(itemsOf(source).map((item) => readAll(item, scope)));
}

function itemsOf(source: Source): Source[] {
  return parse(z.array(z.unknown()).min(1, "expected at least one condition"), source).map((_, i) => child(source, i));
}

const keysOf = ({ value }: Source): string[] => typeof value === "object" && value !== null ? Object.keys(value) : [];

/** The conditions and combiners of an entry. Each of its other keys must be a modifier of theirs. */
function mainKeysOf(source: Source): string[] {
  const keys = keysOf(source);
  const main = keys.filter((key) => CONDITIONS.has(key) || COMBINERS.has(key));
  const modifiers = [...main.flatMap((key) => CONDITIONS.get(key)?.modifiers ?? []), ...GENERAL];
  const unknown = keys.find((key) => !main.includes(key) && !modifiers.includes(key));
  if (unknown !== undefined || main.length === 0) {
    const fault = unknown === undefined
      ? `expected a condition such as "stack: [a, b]"`
      : `unknown key ${quoteAll([unknown])}`;
    const valid = [...CONDITIONS.keys(), ...COMBINERS.keys(), ...main.length > 0 ? modifiers : []];
    throw source.error([], `${fault}. Valid keys: ${valid.join(", ")}`);
  }
  return main;
}

function readEntry(source: Source, scope: Scope): Goal {
  const keys = keysOf(source), main = mainKeysOf(source);
  const matches = (key: string) => keys.includes(key) ? select(child(source, key), scope).count > 0 : undefined;
  if (matches("when") === false || matches("unless") === true) return goalOf();

  const read = (scope: Scope) =>
    allOf(
      main.map((key) =>
        CONDITIONS.get(key)?.read(new Clause(source, key, scope)) ??
          combine(child(source, key), COMBINERS.get(key)!, scope)
      ),
    );
  const per = parse(perSchema, child(source, "per"));
  return per ? readPer(Map.groupBy(scope.among, ATTRIBUTES[per]), scope, read) : read(scope);
}

/** Reads an entry once for each group of objects, leaving out the groups that lack something it names. */
function readPer(groups: Map<string | undefined, SceneObject[]>, scope: Scope, read: (scope: Scope) => Goal): Goal {
  groups.delete(undefined);
  let lack: NothingMatches | undefined;
  const goals = [...groups.values()].flatMap((among) => {
    try {
      return [read({ ...scope, among })];
    } catch (error) {
      if (!(error instanceof NothingMatches)) throw error;
      lack = error;
      return [];
    }
  });
  if (goals.length > 0) return allOf(goals);
  if (lack) throw lack.source.error([], "no objects match in the way that is asked for");
  return read({ ...scope, among: [] });
}
