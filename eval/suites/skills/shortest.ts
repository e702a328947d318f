/** Shortest plans by the simulator's true rules. Nothing here is shared with the agent's planner. */
import { excludedBy, type Fact, type SkillCall } from "../../../intents/lab_skills.ts";
import { type Id, objectOf, type Scene } from "../../../intents/scene.ts";
import { fits, sceneAfter } from "../../../sim/devices/engine.ts";
import type { DeviceRules } from "../../../sim/devices/rules.ts";
import { combinations } from "../../suite.ts";

/** One condition of a goal, as a goal file has it. */
export type Wish = { readonly is: readonly [Id, Fact] } | { readonly inside: readonly [Id, Id] };

/** Pick and place, as a skill like the others. */
export const PUT = { name: "put", does: "put {object} in {container}", parameters: ["object", "container"] };

/** A call on arguments of the right kinds, with the facts that it may need and those that it makes. */
interface Action {
  readonly call: SkillCall;
  readonly needs: readonly string[];
  readonly makes: readonly string[];
  /** The facts of its arguments afterwards, or undefined if it is refused. */
  after(facts: readonly (readonly Fact[])[]): readonly (readonly Fact[])[] | undefined;
}

const atom = (id: Id, fact: Fact): string => `${id}: ${fact}`;

const asFact = (wish: Wish): readonly [Id, Fact] => "is" in wish ? wish.is : [wish.inside[0], `in ${wish.inside[1]}`];

/** Gives a breadth-first search for scenes with these objects. It finds no plan that is longer than `most`. */
export function shortestPlanner(rules: DeviceRules, objects: Scene) {
  const calls = rules.devices.flatMap((device) => actionsOf(rules, device, objects));

  function shortestPlan(scene: Scene, goal: readonly Wish[], most: number): SkillCall[] | undefined {
    const wanted = goal.map(asFact);
    const placings = goal.flatMap((wish) => "inside" in wish ? placingOf(rules, ...wish.inside) : []);
    const actions = relevantTo(wanted.map((it) => atom(...it)), [...calls, ...placings]);
    const ids = [...new Set([...wanted.map(([id]) => id), ...actions.flatMap(({ call }) => idsOf(call))])];
    const places = actions.map(({ call }) => idsOf(call).map((id) => ids.indexOf(id)));
    const queue = [{ facts: ids.map((id) => objectOf(scene, id).facts ?? []), plan: [] as SkillCall[] }];
    const seen = new Set<string>();
    for (const { facts, plan } of queue) {
      if (wanted.every(([id, fact]) => facts[ids.indexOf(id)]!.includes(fact))) return plan;
      if (plan.length === most) continue;
      for (const [i, { call, after }] of actions.entries()) {
        const at = places[i]!, changed = after(at.map((place) => facts[place]!));
        if (!changed) continue;
        const next = facts.map((old, place) => changed[at.indexOf(place)] ?? old), key = next.join(";");
        if (!seen.has(key)) queue.push({ facts: next, plan: [...plan, call] });
        seen.add(key);
      }
    }
  }
  return { shortestPlan, canMake: (id: Id, fact: Fact) => calls.some(({ makes }) => makes.includes(atom(id, fact))) };
}

const idsOf = (call: SkillCall): Id[] => Object.values(call.arguments);

/** A shortest plan has only actions that make what the goal or another such action needs. */
function relevantTo(wanted: readonly string[], actions: readonly Action[]): Action[] {
  const needed = new Set(wanted), relevant = new Set<Action>();
  for (const fact of needed) {
    for (const action of actions.filter(({ makes }) => makes.includes(fact))) {
      relevant.add(action);
      for (const need of action.needs) needed.add(need);
    }
  }
  return [...relevant];
}

function actionsOf(rules: DeviceRules, { skill, needs, effects }: DeviceRules["devices"][number], scene: Scene) {
  const fitting = (name: string) => scene.objects.filter((it) => fits(scene, it, { is: needs[name]?.is }));
  const choices = Object.fromEntries(skill.parameters.map((name) => [name, fitting(name).map(({ id }) => id)]));
  return combinations<Record<string, Id>>(choices).map((given): Action => {
    const call = { skill: skill.name, arguments: given }, known = new Map<string, ReturnType<Action["after"]>>();
    const simulated: Action["after"] = (facts) => {
      const objects = idsOf(call).map((id, i) => ({ ...objectOf(scene, id), facts: facts[i]! }));
      return sceneAfter(rules, { ...scene, objects }, call)?.objects.map(({ facts = [] }) => facts.toSorted());
    };
    return {
      call,
      needs: Object.entries(needs).flatMap(([name, { has = [], lacks = [] }]) =>
        [...has, ...lacks.flatMap((fact) => excludedBy(rules.facts, fact))].map((fact) => atom(given[name]!, fact))
      ),
      makes: effects.flatMap(({ of, makes }) => makes.map((fact) => atom(given[of.is![0]!.slice(1, -1)]!, fact))),
      after: (facts) => known.getOrInsertComputed(facts.join(";"), () => simulated(facts)),
    };
  });
}

function placingOf(rules: DeviceRules, object: Id, container: Id): Action {
  const shut = rules.shut!.has![0]!, [, inside] = asFact({ inside: [object, container] });
  return {
    call: { skill: PUT.name, arguments: { object, container } },
    needs: excludedBy(rules.facts, shut).map((fact) => atom(container, fact)),
    makes: [atom(object, inside)],
    after: ([own, outer]) => outer!.includes(shut) ? undefined : [[...new Set([...own!, inside])].sort(), outer!],
  };
}
