import { InputError } from "../../intents/errors.ts";
import type { Goal } from "../../intents/goal.ts";
import { readGoal } from "../../intents/goal_reader.ts";
import { answer, isSo } from "./answers.ts";
import { wishToArrange, wishToGroup, wishToSeparate, wishToStack, wishToSwap } from "./arrangements.ts";
import { Declined, Misread } from "./doubts.ts";
import { recap, type Turn, wishToUndo } from "./history.ts";
import { wishToPut, wishToShift } from "./moves.ts";
import type { Action, Reply } from "./reply.ts";
import { idsIn, type Setting, sourceOf } from "./setting.ts";
import type { Wish } from "./wishes.ts";

export type Meaning = { readonly type: "goal"; readonly goal: Goal } | {
  readonly type: "answer";
  readonly answer: string;
};

/** What a reply comes to on a scene. Throws `Declined`, or `Misread` if the reply itself is at fault. */
export async function meaningOf(reply: Reply, setting: Setting, history: readonly Turn[]): Promise<Meaning> {
  for (const step of reply) {
    if (typeof step === "string") continue;
    if ("cannot" in step) {
      throw new Declined(`The arm only picks things up and puts them down. It cannot ${step.cannot}.`);
    }
    if ("unclear" in step) throw new Declined(`Please say more: ${step.unclear}?`);
  }

  const stages: Wish[][] = [[]], answers: string[] = [];
  let applies: boolean | undefined;
  for (const step of reply) {
    if (step === "else") {
      if (applies === undefined) throw new Misread('"else" needs an "if" before it');
      applies = !applies;
    } else if (step === "then") stages.push([]);
    else if (typeof step === "object" && "if" in step) applies = await isSo(step.if, setting);
    else if (typeof step === "object" && "unless" in step) applies = !await isSo(step.unless, setting);
    else if (applies === false) continue;
    else if (step === "recap") answers.push(recap(history));
    else if (step === "undo") stages.push([wishToUndo(history, setting.scene)], []);
    else if (isAction(step)) {
      const wish = await wishOf(step, setting);
      if (
        wish.entries.some((entry) => "shift" in entry) &&
        wish.subjects.some((o) => stages.flat().some((w) => w.subjects.includes(o)))
      ) {
        throw new Declined("An object can only be shifted from where it is now. Give that step on its own.");
      }
      stages.at(-1)!.push(wish);
      for (const id of idsIn(wish.subjects)) setting.handled.add(id);
    } else if (!("cannot" in step || "unclear" in step)) answers.push(await answer(step, setting));
  }

  const wished = stages.filter((stage) => stage.length > 0);
  if (wished.length > 0 && answers.length > 0) throw new Misread("a question and a move cannot be in one reply");
  if (wished.length > 0) return { type: "goal", goal: goalOf(wished, setting) };
  if (answers.length > 0) return { type: "answer", answer: answers.join(" ") };
  if (applies === undefined) throw new Misread("it has no step");
  return { type: "answer", answer: "The condition is not met, so there is nothing to do." };
}

const ACTIONS = ["move", "stack", "arrange", "group", "separate", "swap"];

const isAction = (step: object): step is Action => ACTIONS.some((key) => key in step);

function wishOf(step: Action, setting: Setting): Promise<Wish> {
  if ("direction" in step) return wishToShift(step, setting);
  if ("move" in step) return wishToPut(step, setting);
  if ("stack" in step) return wishToStack(step, setting);
  if ("arrange" in step) return wishToArrange(step, setting);
  if ("group" in step) return wishToGroup(step, setting);
  return "swap" in step ? wishToSwap(step, setting) : wishToSeparate(step, setting);
}

/** What an earlier stage achieved is kept up, until a later one moves the objects that it was about. */
function goalOf(stages: readonly Wish[][], { scene }: Setting): Goal {
  let standing: Wish[] = [];
  const then = stages.map((stage) => {
    const moved = stage.flatMap(({ subjects }) => subjects);
    const isKept = ({ subjects, landmarks = [] }: Wish) => ![...subjects, ...landmarks].some((o) => moved.includes(o));
    standing = [...standing.filter(isKept), ...stage];
    return standing.flatMap(({ entries }) => entries);
  });
  try {
    return readGoal(sourceOf({ then }), scene);
  } catch (error) {
    throw error instanceof InputError ? new Declined(`That cannot be done here: ${error.message}.`) : error;
  }
}
