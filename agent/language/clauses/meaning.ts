import { InputError } from "../../../intents/errors.ts";
import type { Goal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import type { GoalEntry, GoalSpec } from "../../../intents/goals/spec.ts";
import { beneath, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { answer, isSo } from "../answers.ts";
import { BeyondTheArm, Declined, Doubted, Misread } from "../errors.ts";
import { clauseToUndo, recap } from "../history.ts";
import type { Preference } from "../preferences.ts";
import type { Action, PutStep } from "../prompt/reply.ts";
import { readDescription } from "../references/description.ts";
import { hasWord } from "../references/names.ts";
import { resolveText } from "../references/referents.ts";
import { idsIn, isSolid, objectsOf, pathless, type ReferenceContext } from "../references/selections.ts";
import { traitsOf } from "../references/traits.ts";
import type { Steps } from "../steps.ts";
import type { Turn } from "../turn.ts";
import { clauseToArrange, clauseToGroup, clauseToSeparate, clauseToStack, clauseToSwap } from "./arrangements.ts";
import { clauseToMake, type GoalClause, isTable, subjectsOf } from "./clause.ts";
import { clauseToPut, clauseToShift } from "./moves.ts";
import { clauseToStore, clauseToTidy, preferenceOf, type TidyingContext } from "./tidying.ts";
import { labelsOf, offerOf, wordsFor } from "./wording.ts";

const share = (a: readonly SceneObject[], b: readonly SceneObject[] = []): boolean =>
  a.some((object) => b.includes(object));

/** An object cannot be at two of one sort of destination at once, nor have two facts that exclude each other. */
const isRival = (a: GoalClause, b: GoalClause): boolean =>
  a.asks && b.asks
    ? a.asks.excludes.includes(b.asks.fact) && share(a.asks.of, b.asks.of)
    : (a.sort === b.sort ? a.sort !== undefined : [a.sort, b.sort].includes("removal")) &&
      share(a.subjects, b.subjects);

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

/** A step that moves something, in words that say what it would do on this table. */
export interface Move extends Pick<GoalClause, "subjects" | "anchors"> {
  readonly words: string;
  /** The same with the roles swapped, where one object is to go on another that could as well go on it. */
  readonly converse?: string | undefined;
}

export type Meaning =
  & {
    readonly moves: readonly Move[];
    readonly preferences: readonly Preference[];
    readonly spared: readonly SceneObject[];
  }
  & (
    /** `goal` is `spec`, grounded in the scene that the words were said of. `note` says what it leaves undone. */
    | { readonly type: "goal"; readonly spec: GoalSpec; readonly goal: Goal; readonly note?: string | undefined }
    | { readonly type: "answer"; readonly answer: string }
  );

const ACTIONS = ["move", "stack", "arrange", "group", "separate", "swap", "store", "clear", "tidy"];

export const isAction = (step: object): step is Action => ACTIONS.some((key) => key in step);

export const undoesAll = (step: Steps[number]): boolean =>
  step !== "then" && "undo" in step && step.undo.startsWith("last ");

/** What a reply comes to on a scene. Throws `Declined`, or `Misread` if the reply itself is at fault. */
export async function meaningOf(
  steps: Steps,
  context: TidyingContext,
  history: readonly Turn[],
  isConfirmed = false,
): Promise<Meaning> {
  const reply = steps.map((step) => normalised(step, context.scene));
  const spared = await sparedBy(reply, context), setting = { ...context, spared, placed: new Set<SceneObject>() };
  const clauses: (GoalClause | "then")[] = [],
    answers: string[] = [],
    moves: Move[] = [],
    preferences: Preference[] = [];
  const add = async (action: Action, proviso = "") => {
    const clause = await clauseOf(action, setting), { subjects, anchors } = clause;
    const isMovedBefore = clauses.some((earlier) => earlier !== "then" && share(earlier.subjects, subjects));
    if (isMovedBefore && clause.entries.some((entry) => "shift" in entry)) {
      throw new Declined("An object can only be shifted from where it is now. Give that step on its own.");
    }
    const inTheWay = spared.find((it) => share([it, ...beneath(setting.scene, it)], subjects));
    if (inTheWay) throw new Declined(`The ${inTheWay.label} is to be left alone, but it is in the way. May it move?`);
    if ("store" in action && !isOfOthers(action.store)) preferences.push(preferenceOf(action, clause, spared));
    clauses.push(clause);
    if (subjects.length > 0 || !("tidy" in action) || moves.length === 0) {
      const isStacking = "on" in action && subjects.length === 1 && anchors?.length === 1 && clause.sort === "support";
      const converse = isStacking
        ? wordsFor({ move: action.on, on: action.move }, { subjects: anchors, anchors: subjects })
        : undefined;
      moves.push({ words: wordsFor(action, clause) + proviso, converse, subjects, anchors: anchors ?? [] });
    }
    for (const object of subjects) setting.handled.add(object.id), setting.placed.add(object);
    for (const { id } of anchors ?? []) setting.anchors.add(id);
  };

  let isUnmet = false;
  // Tidying is of what no other step has a place for.
  for (const step of reply.includes("then") ? reply : reply.toSorted((a, b) => isTidying(a) - isTidying(b))) {
    if (step === "then") clauses.push(step);
    else if ("make" in step) clauses.push(await clauseToMake(step, setting));
    else if ("recap" in step) answers.push(recap(history));
    else if ("undo" in step) {
      const ids = undoesAll(step) ? undefined : idsIn(objectsOf(await subjectsOf(step.undo, setting)));
      const clause = clauseToUndo(history, setting.scene, idsIn(spared), ids);
      clauses.push(clause, "then"), moves.push({ ...clause, words: `put ${labelsOf(clause.subjects)} back` });
    } else if ("cannot" in step) {
      throw new BeyondTheArm(`The arm only picks things up and puts them down. It cannot ${step.cannot}.`);
    } else if ("unclear" in step) throw new Declined(`Please say more: ${step.unclear}?`);
    else if ("leave" in step || "remark" in step) continue;
    else if ("if" in step) {
      if (await isSo(step.if, setting)) await add(step.then, ` if you see ${step.if}`);
      else if (step.else) await add(step.else, ` unless you see ${step.if}`);
      else isUnmet = true;
    } else if (isAction(step)) await add(step);
    else answers.push(await answer(step, setting));
  }

  const isMoving = clauses.some((clause) => clause !== "then"), common = { moves, preferences, spared };
  if (isMoving && answers.length > 0) throw new Misread("a question and a move cannot be in one reply");
  if (!isConfirmed && history.at(-1)?.fate !== "taken" && reply.some((step) => step !== "then" && "undo" in step)) {
    throw new Doubted(`The last request moved nothing. ${offerOf(moves)}`, reply);
  }
  const homeless = clauses.flatMap((clause) => clause === "then" ? [] : clause.homeless ?? []);
  const note = homeless.length > 0 ? `no place is known for ${labelsOf(homeless)}` : undefined;
  if (isMoving) return { type: "goal", ...goalOf(clauses, setting), note, ...common };
  if (isUnmet) answers.push("The condition is not met, so there is nothing to do.");
  if (answers.length === 0) throw new Declined("That asks for no move, so nothing was moved.");
  return { type: "answer", answer: answers.join(" "), ...common };
}

const TABLE = /\b(?<=the |")(table ?top|work ?space|desk|(work)?bench|counter|board|surface)(?=[" ,])/gi;

/** Other words for the table, unless an object is called so. And "leave it on the plate" asks for a move. */
function normalised(step: Steps[number], { objects }: Scene): Steps[number] {
  if (step === "then" || "make" in step) return step;
  const asTable = (word: string) => objects.some((it) => hasWord(it, word)) ? word : "table";
  const text = JSON.stringify(step).replace(TABLE, asTable);
  return JSON.parse(text.replace(/^\{"leave":"(it|them) (on|in) /, '{"move":"$1","$2":"'));
}

const isOfOthers = (text: string): boolean =>
  readDescription(text).items.some((item) => traitsOf(item).states.includes("other"));

const isTidying = (step: Steps[number]): number => Number(step !== "then" && "tidy" in step);

/** What is to be left alone holds for every step, wherever it was said. "The others" stay as it is. */
async function sparedBy(reply: Steps, setting: ReferenceContext): Promise<SceneObject[]> {
  const parts = [];
  for (const step of reply) {
    if (step === "then" || !("leave" in step) || isOfOthers(step.leave)) continue;
    const hasPlace = readDescription(step.leave).items.some(({ qualifiers }) => qualifiers.length > 0);
    try {
      parts.push(...await resolveText(step.leave, setting, { prefers: isSolid }));
    } catch (error) {
      // "Leave it on the plate" asks for a move, unless it is there.
      throw hasPlace && error instanceof Declined ? new Misread(`nothing is "${step.leave}" now`) : error;
    }
  }
  return objectsOf(parts);
}

/** "Bring them together", written as a move. */
const isGathering = (step: PutStep): boolean =>
  Object.entries(step).some(([relation, text]) =>
    /^(to|next to) (together|each other|one another)$/i.test(`${relation} ${text}`)
  );

async function clauseOf(step: Action, setting: TidyingContext): Promise<GoalClause> {
  if ("store" in step) return clauseToStore(step, setting);
  if ("tidy" in step) return clauseToTidy(isTable(step.tidy) ? "all things" : step.tidy, setting);
  if ("clear" in step) {
    if (isTable(step.clear)) return clauseToTidy("all things", setting);
    return clauseToPut({ move: `all things in ${step.clear}`, "out of": step.clear }, setting);
  }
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

function goalOf(clauses: readonly (GoalClause | "then")[], { scene }: ReferenceContext) {
  const stages = stagesOf(clauses).filter((entries) => entries.length > 0);
  const spec = stages.length > 0 ? { then: stages } : NOTHING_TO_DO;
  try {
    return { spec, goal: readGoal(pathless(spec), scene) };
  } catch (error) {
    throw error instanceof InputError ? new Declined(`That cannot be done here: ${error.message}.`) : error;
  }
}
