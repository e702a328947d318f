import { InputError } from "../../../intents/errors.ts";
import type { Goal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import type { GoalEntry, GoalSpec } from "../../../intents/goals/spec.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import { answer, isSo } from "../answers.ts";
import { beyondTheArm, Declined, Misread } from "../errors.ts";
import type { FactStep } from "../facts.ts";
import { clauseToUndo, recap, type Turn } from "../history.ts";
import type { Action, PutStep, Reply } from "../prompt/reply.ts";
import { pathless, type ReferenceContext } from "../references/selections.ts";
import { clauseToArrange, clauseToGroup, clauseToSeparate, clauseToStack, clauseToSwap } from "./arrangements.ts";
import { clauseToMake, type GoalClause } from "./clause.ts";
import { clauseToPut, clauseToShift } from "./moves.ts";

const share = (a: readonly SceneObject[], b: readonly SceneObject[] = []): boolean =>
  a.some((object) => b.includes(object));

/** An object cannot be at two of one sort of destination at once, nor have two facts that exclude each other. */
const isRival = (a: GoalClause, b: GoalClause): boolean =>
  a.asks && b.asks
    ? a.asks.excludes.includes(b.asks.fact) && share(a.asks.of, b.asks.of)
    : a.sort === b.sort && a.sort !== undefined && share(a.subjects, b.subjects);

/**
 * Clauses as the subgoals of a goal. They are met in the order given, and each is kept up until a later one takes its
 * objects elsewhere. Clauses that concern each other's objects are met together, unless "then" stands between them.
 */
function stagesOf(clauses: readonly (GoalClause | "then")[]): GoalEntry[][] {
  const stages: GoalClause[][] = [];
  clauses.forEach((clause, i) => {
    if (clause === "then") return;
    const standing = stages.at(-1) ?? [], isAfterThen = clauses[i - 1] === "then";
    const isCarriedAlong = (earlier: GoalClause) =>
      earlier.isFigure && clause.sort === "place" &&
      earlier.subjects.every((object) => clause.subjects.includes(object));
    const isConcerned = (earlier: GoalClause) =>
      share(clause.subjects, [...earlier.subjects, ...earlier.anchors ?? []]);
    const isOver = (earlier: GoalClause) =>
      isRival(earlier, clause) || (isAfterThen && !!earlier.asks) || (isAfterThen && !isCarriedAlong(earlier) &&
        (earlier.sort === "support" ? share(clause.subjects, earlier.subjects) : isConcerned(earlier)));

    const kept = standing.filter((earlier) => !isOver(earlier));
    if (kept.length === standing.length && kept.some(isConcerned)) {
      const first = stages.findIndex((stage) => stage.some((it) => kept.includes(it) && isConcerned(it)));
      const passed = stages.splice(first).filter((stage) => stage.some((earlier) => !kept.includes(earlier)));
      stages.push(...passed);
    }
    stages.push([...kept, clause]);
  });
  return stages.map((stage) => stage.flatMap(({ entries }) => entries));
}

export type Steps = readonly (Reply[number] | FactStep)[];

export type Meaning =
  /** `goal` is `spec`, grounded in the scene that the words were said of. */
  | { readonly type: "goal"; readonly spec: GoalSpec; readonly goal: Goal }
  | { readonly type: "answer"; readonly answer: string };

const ACTIONS = ["move", "stack", "arrange", "group", "separate", "swap"];

const isAction = (step: object): step is Action => ACTIONS.some((key) => key in step);

/** What a reply comes to on a scene. Throws `Declined`, or `Misread` if the reply itself is at fault. */
export async function meaningOf(reply: Steps, setting: ReferenceContext, history: readonly Turn[]): Promise<Meaning> {
  const clauses: (GoalClause | "then")[] = [], answers: string[] = [];
  let isUnmet = false;
  const add = async (action: Action) => {
    const clause = await clauseOf(action, setting);
    const isMovedBefore = clauses.some((earlier) => earlier !== "then" && share(earlier.subjects, clause.subjects));
    if (isMovedBefore && clause.entries.some((entry) => "shift" in entry)) {
      throw new Declined("An object can only be shifted from where it is now. Give that step on its own.");
    }
    clauses.push(clause);
    for (const { id } of clause.subjects) setting.handled.add(id);
  };

  for (const step of reply) {
    if (step === "then") clauses.push(step);
    else if ("make" in step) clauses.push(await clauseToMake(step, setting));
    else if ("recap" in step) answers.push(recap(history));
    else if ("undo" in step) clauses.push(clauseToUndo(history, setting.scene), "then");
    else if ("cannot" in step) throw beyondTheArm(step.cannot);
    else if ("unclear" in step) throw new Declined(`Please say more: ${step.unclear}?`);
    else if ("if" in step) {
      const branch = await isSo(step.if, setting) ? step.then : step.else;
      if (branch) await add(branch);
      else isUnmet = true;
    } else if (isAction(step)) await add(step);
    else answers.push(await answer(step, setting));
  }

  const moves = clauses.some((clause) => clause !== "then");
  if (moves && answers.length > 0) throw new Misread("a question and a move cannot be in one reply");
  if (moves) return goalOf(clauses, setting);
  if (isUnmet) answers.push("The condition is not met, so there is nothing to do.");
  if (answers.length === 0) throw new Misread("it has no step");
  return { type: "answer", answer: answers.join(" ") };
}

/** "Bring them together", written as a move. */
const isGathering = (step: PutStep): boolean =>
  Object.entries(step).some(([relation, text]) =>
    /^(to|next to) (together|each other|one another)$/i.test(`${relation} ${text}`)
  );

async function clauseOf(step: Action, setting: ReferenceContext): Promise<GoalClause> {
  if ("direction" in step) return clauseToShift(step, setting);
  if ("move" in step) {
    return isGathering(step) ? clauseToGroup({ group: step.move }, setting) : clauseToPut(step, setting);
  }
  if ("swap" in step) return clauseToSwap(step, setting);
  if ("separate" in step) return clauseToSeparate(step, setting);
  if ("group" in step) return clauseToGroup(step, setting);
  return { ...await ("stack" in step ? clauseToStack(step, setting) : clauseToArrange(step, setting)), isFigure: true };
}

/** A goal cannot be empty, so this is one that never applies. */
const NOTHING_TO_DO: GoalSpec = { together: {}, when: [] };

function goalOf(clauses: readonly (GoalClause | "then")[], { scene }: ReferenceContext): Meaning {
  const stages = stagesOf(clauses).filter((entries) => entries.length > 0);
  const spec = stages.length > 0 ? { then: stages } : NOTHING_TO_DO;
  try {
    return { type: "goal", spec, goal: readGoal(pathless(spec), scene) };
  } catch (error) {
    throw error instanceof InputError ? new Declined(`That cannot be done here: ${error.message}.`) : error;
  }
}
