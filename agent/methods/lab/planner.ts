import { quoteAll } from "../../../intents/errors.ts";
import { goalHolds, missingObjects, wantsFacts } from "../../../intents/goals/goal.ts";
import type { Goal, GoalSequence, Subgoal } from "../../../intents/goals/goal.ts";
import type { Guard } from "../../../intents/guard.ts";
import { contradictionAmong, type LabSkills, NO_LAB_SKILLS } from "../../../intents/lab_skills.ts";
import { nameOf, type Option } from "../../../intents/option.ts";
import type { SkillJudge } from "../../../intents/ports.ts";
import { findObject, heldObject, isLost, isNameless, objectOf } from "../../../intents/scene.ts";
import type { Scene, SceneObject } from "../../../intents/scene.ts";
import type { Experience } from "../../experience/experience.ts";
import { failed, type FoundPlan, lacking, type NoPlan, type Planner } from "../../planner.ts";
import { skillNameOf } from "../../skills/lab.ts";
import { skillOf } from "../../skills/mod.ts";
import type { Skill } from "../../skills/skill.ts";
import type { AnswerOptions } from "./beliefs/answers.ts";
import { SkillBeliefs } from "./beliefs/beliefs.ts";
import { type Call, callOfMove } from "./beliefs/placing.ts";
import { argumentOf, type Arguments } from "./beliefs/trials.ts";
import { obstaclesTo } from "./obstacles.ts";
import { planWhatCanBeDone } from "./partial.ts";
import type { LabTask } from "./problem.ts";
import type { LabSearchOptions, LabStep } from "./search.ts";

/** What evaluation may vary. */
export type LabOptions =
  & Partial<Omit<LabSearchOptions, "beliefs" | "rng">>
  & Pick<AnswerOptions, "judge" | "affordances" | "questions">;

interface LabDependencies extends Pick<LabSearchOptions, "rng"> {
  readonly guard: Guard;
  readonly skills: readonly Skill[];
  readonly experience: Experience;
  readonly labSkills?: LabSkills;
  readonly skillJudge?: SkillJudge | undefined;
}

const DEFAULTS = { correction: true, selection: "ucb1", simulations: 60 } as const;

const MOST_QUESTIONS = 500;

/** The most alternatives of a goal that are searched for one without a doubted step. */
const ALTERNATIVES = 16;

const hasFacts = ({ objects }: Scene): boolean => objects.some(({ facts }) => facts?.length);

const givenTo = (scene: Scene, { skill, ids }: Call): Arguments =>
  Object.fromEntries(skill.parameters.map((parameter) => [parameter, argumentOf(objectOf(scene, ids[parameter]!))]));

/** Plans with facts and a lab's own skills. `placer` finds where things go, and search fits the calls around its moves. */
export function labPlanner(placer: Planner, dependencies: LabDependencies, options: LabOptions = {}): Planner {
  const { guard, skills, experience, rng, labSkills: lab = NO_LAB_SKILLS, skillJudge } = dependencies;
  const { judge = skillJudge, affordances, questions = MOST_QUESTIONS } = options;
  const beliefs = new SkillBeliefs({ lab, experience, judge, affordances, questions });
  const settings = { ...DEFAULTS, ...options, beliefs, rng };

  function whyUnusable(scene: Scene, object: SceneObject): string | undefined {
    if (guard.forbidsGiving(scene, object)) return "a rule protects it";
    if (isLost(scene, object)) return "it is no longer seen";
    return isNameless(object) ? "it has no name yet" : undefined;
  }

  async function planSequence(scene: Scene, sequence: GoalSequence, signal: AbortSignal): Promise<FoundPlan | NoPlan> {
    let plan: FoundPlan = { steps: [] };
    for (const subgoal of sequence) {
      const places = [[subgoal.filter(({ wants }) => !wants)]];
      const found = objectionTo(subgoal, scene) ??
        await planWith(scene, places, subgoal.filter(({ wants }) => wants), signal);
      if ("status" in found) {
        return found.left && subgoal === sequence.at(-1) && plan.steps[0] ? { ...plan, left: found.left } : found;
      }
      plan = { ...found, ...plan, ...found.left && { left: found.left }, steps: [...plan.steps, ...found.steps] };
      if (found.left) break;
      scene = found.steps.reduce((scene, { option }) => skillOf(skills, option).intent(scene, option), scene);
    }
    return plan;
  }

  async function planWith(
    scene: Scene,
    places: Goal,
    facts: Subgoal,
    signal: AbortSignal,
  ): Promise<FoundPlan | NoPlan> {
    const placed = goalHolds(places, scene) ? { steps: [] } : await placer.plan(scene, places, signal);
    const unmet = facts.filter((condition) => !condition.holds(scene));
    if ("status" in placed && !(placed.left && unmet.length > 0)) return placed;
    const moves = "status" in placed ? { steps: [], left: placed.left ?? [] } : placed;
    if (unmet.length + moves.steps.length === 0) return moves;

    const task: LabTask = {
      objects: new Map(scene.objects.map((it) => [it.id, argumentOf(it)])),
      usable: new Set(scene.objects.filter((it) => !whyUnusable(scene, it)).map(({ id }) => id)),
      wanted: facts.map(({ objects, wants }) => ({ objects, ...wants! })),
      placings: moves.steps.map(({ scene, option }) => callOfMove(scene, option)),
      isHolding: !!heldObject(scene),
    };
    const explain = (task: LabTask) =>
      obstaclesTo(task, beliefs, {
        nameOf: (id) => nameOf(scene, id),
        whyUnusable: (id) => whyUnusable(scene, objectOf(scene, id)),
      }).join("; ");
    const { found, stuck } = await planWhatCanBeDone(task, settings, signal);
    const left = [
      ...moves.left ?? [],
      ...stuck.map(({ id, fact, task }) => ({ id, reason: explain(task) || `no way was found to make it ${fact}` })),
    ];
    if ("status" in found) {
      const words = (facts.length > unmet.length || unmet.length === 0 ? [...facts, ...places.flat(2)] : unmet)
        .map((condition) => condition.describe(scene)).join("; ");
      const why = explain(task);
      const failure = failed(`${found.reason} for this: ${words}${why && `. That is because ${why}`}`);
      return stuck.length > 0 ? { ...failure, left } : failure;
    }
    const steps = stepsOf(scene, found.steps, [...moves.steps]), { simulations, tree } = found;
    const plan = { ...moves, steps, ...left.length > 0 && { left } };
    return found.steps.some(({ purpose }) => purpose) ? { ...plan, simulations, tree, candidates: [] } : plan;
  }

  /** Each step with the scene that it expects. A placing is the next of `moves`. */
  function stepsOf(scene: Scene, steps: readonly LabStep[], moves: FoundPlan["steps"][number][]): FoundPlan["steps"] {
    return steps.map((step) => {
      const { belief, doubted, purpose } = step;
      const planned = purpose ? { option: optionOf(scene, step, purpose.parameter), belief } : moves.shift()!;
      const next = { ...planned, scene, ...doubted && { belief, doubted } };
      scene = skillOf(skills, planned.option).intent(scene, planned.option);
      return next;
    });
  }

  /** What rules a stage out, whatever is believed. */
  function objectionTo(subgoal: Subgoal, scene: Scene): NoPlan | undefined {
    const impossible = (reason: string): NoPlan => ({ status: "impossible", reason });
    const all = subgoal.flatMap(({ objects, wants }) =>
      wants?.count === objects.length ? objects.map((id) => ({ id, ...wants })) : []
    );
    for (const [id, wanted] of Map.groupBy(all, ({ id }) => id)) {
      const both = contradictionAmong(lab.facts, wanted.map(({ fact }) => fact));
      if (both) return impossible(`${nameOf(scene, id)} cannot be both ${both.join(" and ")}`);
    }
    const words = beliefs.lists.flat();
    const unknown = subgoal.find((it) => it.wants && !words.includes(it.wants.fact) && !it.holds(scene))?.wants?.fact;
    if (unknown === undefined) return undefined;
    if (lab.skills.length === 0) {
      return impossible(`only a lab's own skill can make something ${unknown}. Give some with --skills`);
    }
    return impossible(`${quoteAll([unknown])} is none of the lab's facts: ${quoteAll(words) || "it lists none"}`);
  }

  return {
    async plan(scene, goal, signal) {
      if (!wantsFacts(goal)) {
        return await (hasFacts(scene) ? planWith(scene, goal, [], signal) : placer.plan(scene, goal, signal));
      }
      const results: (FoundPlan | NoPlan)[] = [];
      const possible = goal.filter((it) => missingObjects(it.flat(), scene).length === 0);
      for (const sequence of possible.slice(0, ALTERNATIVES)) {
        const found = await planSequence(scene, sequence, signal);
        if ("steps" in found && !found.left && !found.steps.some(({ doubted }) => doubted)) return found;
        results.push(found);
      }
      if (results.length === 0) return lacking(scene, missingObjects(goal[0]!.flat(), scene));
      const found = results.find((it) => "steps" in it && !it.left) ?? results.find((it) => "steps" in it) ??
        results.find((it) => "status" in it && it.status === "failed") ?? results[0]!;
      return "status" in found && results.length < goal.length ? { ...found, status: "failed" } : found;
    },

    remember(scene, option, outcome) {
      placer.remember?.(scene, option, outcome);
      const call = callOfMove(scene, option), given = givenTo(scene, call);
      if (Object.values(given).every(({ facts }) => facts.length === 0)) return;
      beliefs.remember(call, { given, after: outcome === "as intended" ? {} : undefined }, outcome);
    },

    rememberCall(before, { option: { call, object, makes }, outcome, succeeded }, after) {
      const skill = lab.skills.find(({ name }) => name === call!.skill)!, ids = call!.arguments;
      const reports = skill.parameters.flatMap((parameter) => {
        const reported = findObject(after, ids[parameter]!)?.reportedFacts;
        return reported ? [[parameter, reported]] : [];
      });
      // One that was aborted and still did its work has shown what it makes.
      const worked = succeeded || outcome === "as intended";
      const given = givenTo(before, { skill, ids });
      beliefs.remember({ skill, ids }, { given, after: worked ? Object.fromEntries(reports) : undefined }, outcome);
      if (!succeeded) return;
      const parameter = skill.parameters.find((name) => ids[name] === object)!, { kind } = given[parameter]!;
      for (const fact of makes?.[parameter] ?? []) {
        if (!findObject(after, object)?.facts?.includes(fact)) {
          beliefs.noteInVain({ about: "next state", skill, parameter, kind, fact });
        }
      }
    },
  };
}

function optionOf(scene: Scene, { skill, ids, makes }: LabStep, parameter: string): Option {
  const { id: object, pose, supports } = objectOf(scene, ids[parameter]!);
  const call = { skill: skill.name, arguments: Object.fromEntries(skill.parameters.map((name) => [name, ids[name]!])) };
  return { skill: skillNameOf(skill), object, pose, supports, call, makes };
}
