import { colourOf, descriptionOf, kindOf } from "../catalogue.ts";
import { refusingAs } from "../errors.ts";
import { LIMITS } from "../input/limits.ts";
import { child, childIfAny, children, isList, type Source } from "../input/parse.ts";
import type { Scene, SceneObject } from "../scene.ts";
import { keepingContents } from "./contents.ts";
import { allOf, anyOf, type Goal, goalOf, inTurn } from "./goal.ts";
import { Clause, NothingMatches } from "./selectors/clause.ts";
import { type Scope, select } from "./selectors/selector.ts";
import { DEFINITIONS, type GoalEntry, type GoalSpec, mainKeysOf, parseGoal } from "./spec.ts";

const ATTRIBUTES = {
  colour: (object: SceneObject) => colourOf(descriptionOf(object)),
  kind: ({ label }: SceneObject) => kindOf(label),
  label: ({ label }: SceneObject) => label.toLowerCase(),
};

/** Resolves the selectors of a goal that `parseGoal` gave, on a scene. Refuses what is wrong on this one. */
export function groundGoal(spec: Source<GoalSpec>, scene: Scene): Goal {
  return refusingAs("invalid_goal", () => groundWhole(spec, scene));
}

function groundWhole(spec: Source<GoalSpec>, scene: Scene): Goal {
  try {
    const destinations = new Set<SceneObject>();
    const read = () => ground(spec, { scene, among: scene.objects, destinations, onSelected: countingSelections() });
    const goal = read();
    // "Everything" also leaves out the destinations of the conditions after it.
    return (destinations.size === 0 ? goal : read()).map((sequence) => keepingContents(sequence, scene));
  } catch (error) {
    throw error instanceof NothingMatches ? error.source.error([], error.message) : error;
  }
}

/** Parses and grounds, for when the scene is at hand. */
export const readGoal = (source: Source, scene: Scene): Goal => groundGoal(parseGoal(source), scene);

/** A short goal can select much: a description may give every object, and `per` repeats it for each group. */
function countingSelections(): NonNullable<Scope["onSelected"]> {
  let selected = 0;
  return (source, { objects }) => {
    if ((selected += objects.length || 1) <= LIMITS.goalSelections) return;
    throw source.error([], `the goal's selectors give more than the limit of ${LIMITS.goalSelections} objects in all`);
  };
}

function ground({ value, error }: Source<GoalSpec>, scope: Scope): Goal {
  return isList(value) ? allOf(groundEach({ value, error }, scope)) : groundEntry({ value, error }, scope);
}

const groundEach = (goals: Source<readonly GoalSpec[]>, scope: Scope): Goal[] =>
  children(goals).map((goal) => ground(goal, scope));

function groundEntry(entry: Source<GoalEntry>, scope: Scope): Goal {
  const when = childIfAny(entry, "when"), unless = childIfAny(entry, "unless"), { per } = entry.value;
  if ((when && select(when, scope).count === 0) || (unless && select(unless, scope).count > 0)) return goalOf();
  const groundIn = (scope: Scope) => allOf(mainKeysOf(entry.value).map((key) => groundKey(entry, key, scope)));
  return per ? groundPer(Map.groupBy(scope.among, ATTRIBUTES[per]), scope, groundIn) : groundIn(scope);
}

function groundKey(entry: Source<GoalEntry>, key: string, scope: Scope): Goal {
  if (key !== "then" && key !== "any") return DEFINITIONS.get(key)!.ground(new Clause(child(entry, key), entry, scope));
  return (key === "then" ? inTurn : anyOf)(groundEach(childIfAny(entry, key)!, scope));
}

/** Grounds an entry once for each group of objects, leaving out the groups that lack something it names. */
function groundPer(groups: Map<unknown, SceneObject[]>, scope: Scope, groundIn: (scope: Scope) => Goal): Goal {
  groups.delete(undefined);
  let lack: NothingMatches | undefined;
  const goals = [...groups.values()].flatMap((among) => {
    try {
      return [groundIn({ ...scope, among })];
    } catch (error) {
      if (!(error instanceof NothingMatches)) throw error;
      lack = error;
      return [];
    }
  });
  if (goals.length > 0) return allOf(goals);
  if (lack) throw lack.source.error([], "no objects match in the way that is asked for");
  return groundIn({ ...scope, among: [] });
}
