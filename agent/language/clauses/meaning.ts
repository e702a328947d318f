import { InputError } from "../../../intents/errors.ts";
import type { Goal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/reader.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import { answer, isSo } from "../answers.ts";
import { beyondTheArm, Declined, Misread } from "../errors.ts";
import { recap, type Turn, wishToUndo } from "../history.ts";
import type { Action, Put, Reply } from "../prompt/reply.ts";
import { pathless, type Setting } from "../references/selections.ts";
import { wishToArrange, wishToGroup, wishToSeparate, wishToStack, wishToSwap } from "./arrangements.ts";
import type { Entry, Wish } from "./clause.ts";
import { wishToPut, wishToShift } from "./moves.ts";

const share = (a: readonly SceneObject[], b: readonly SceneObject[] = []): boolean =>
  a.some((object) => b.includes(object));

/** An object cannot be at two of one sort of destination at once. */
const isRival = (a: Wish, b: Wish): boolean =>
  a.sort === b.sort && a.sort !== undefined && share(a.subjects, b.subjects);

/**
 * Wishes as the stages of a goal. They are met in the order given, and each is kept up until a later one takes its
 * objects elsewhere. Wishes that concern each other's objects are met together, unless "then" stands between them.
 */
export function stagesOf(wishes: readonly (Wish | "then")[]): Entry[][] {
  const stages: Wish[][] = [];
  wishes.forEach((wish, i) => {
    if (wish === "then") return;
    const standing = stages.at(-1) ?? [], isAfterThen = wishes[i - 1] === "then";
    const isCarriedAlong = (earlier: Wish) =>
      earlier.isFigure && wish.sort === "place" && earlier.subjects.every((object) => wish.subjects.includes(object));
    const isConcerned = (earlier: Wish) => share(wish.subjects, [...earlier.subjects, ...earlier.anchors ?? []]);
    const isOver = (earlier: Wish) =>
      isRival(earlier, wish) || (isAfterThen && !isCarriedAlong(earlier) &&
        (earlier.sort === "support" ? share(wish.subjects, earlier.subjects) : isConcerned(earlier)));

    const kept = standing.filter((earlier) => !isOver(earlier));
    if (kept.length === standing.length && kept.some(isConcerned)) {
      const first = stages.findIndex((stage) =>
        stage.some((earlier) => kept.includes(earlier) && isConcerned(earlier))
      );
      const passed = stages.splice(first).filter((stage) => stage.some((earlier) => !kept.includes(earlier)));
      stages.push(...passed);
    }
    stages.push([...kept, wish]);
  });
  return stages.map((stage) => stage.flatMap(({ entries }) => entries));
}

export type Meaning =
  | { readonly type: "goal"; readonly goal: Goal }
  | { readonly type: "answer"; readonly answer: string };

const ACTIONS = ["move", "stack", "arrange", "group", "separate", "swap"];

const isAction = (step: object): step is Action => ACTIONS.some((key) => key in step);

/** What a reply comes to on a scene. Throws `Declined`, or `Misread` if the reply itself is at fault. */
export async function meaningOf(reply: Reply, setting: Setting, history: readonly Turn[]): Promise<Meaning> {
  const wishes: (Wish | "then")[] = [], answers: string[] = [];
  let isUnmet = false;
  const add = async (action: Action) => {
    const wish = await wishOf(action, setting);
    const isMovedBefore = wishes.some((earlier) =>
      earlier !== "then" && earlier.subjects.some((o) => wish.subjects.includes(o))
    );
    if (isMovedBefore && wish.entries.some((entry) => "shift" in entry)) {
      throw new Declined("An object can only be shifted from where it is now. Give that step on its own.");
    }
    wishes.push(wish);
    for (const { id } of wish.subjects) setting.handled.add(id);
  };

  for (const step of reply) {
    if (step === "then") wishes.push(step);
    else if ("recap" in step) answers.push(recap(history));
    else if ("undo" in step) wishes.push(wishToUndo(history, setting.scene), "then");
    else if ("cannot" in step) throw beyondTheArm(step.cannot);
    else if ("unclear" in step) throw new Declined(`Please say more: ${step.unclear}?`);
    else if ("if" in step) {
      const branch = await isSo(step.if, setting) ? step.then : step.else;
      if (branch) await add(branch);
      else isUnmet = true;
    } else if (isAction(step)) await add(step);
    else answers.push(await answer(step, setting));
  }

  const moves = wishes.some((wish) => wish !== "then");
  if (moves && answers.length > 0) throw new Misread("a question and a move cannot be in one reply");
  if (moves) return { type: "goal", goal: goalOf(wishes, setting) };
  if (isUnmet) answers.push("The condition is not met, so there is nothing to do.");
  if (answers.length === 0) throw new Misread("it has no step");
  return { type: "answer", answer: answers.join(" ") };
}

/** "Bring them together", written as a move. */
const isGathering = (step: Put): boolean =>
  Object.entries(step).some(([relation, text]) =>
    /^(to|next to) (together|each other|one another)$/i.test(`${relation} ${text}`)
  );

async function wishOf(step: Action, setting: Setting): Promise<Wish> {
  if ("direction" in step) return wishToShift(step, setting);
  if ("move" in step) return isGathering(step) ? wishToGroup({ group: step.move }, setting) : wishToPut(step, setting);
  if ("swap" in step) return wishToSwap(step, setting);
  if ("separate" in step) return wishToSeparate(step, setting);
  if ("group" in step) return wishToGroup(step, setting);
  return { ...await ("stack" in step ? wishToStack(step, setting) : wishToArrange(step, setting)), isFigure: true };
}

function goalOf(wishes: readonly (Wish | "then")[], { scene }: Setting): Goal {
  const stages = stagesOf(wishes).filter((entries) => entries.length > 0);
  if (stages.length === 0) return [[[]]];
  try {
    return readGoal(pathless({ then: stages }), scene);
  } catch (error) {
    throw error instanceof InputError ? new Declined(`That cannot be done here: ${error.message}.`) : error;
  }
}
