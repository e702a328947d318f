import { differences, nameOf } from "../../intents/option.ts";
import { findObject, type Id, type Scene } from "../../intents/scene.ts";
import { whereabouts } from "./answers.ts";
import { entryToStandLike, type GoalClause } from "./clauses/clause.ts";
import { Declined } from "./errors.ts";

/** One instruction of a conversation, and what came of it. */
export interface Turn {
  readonly instruction: string;
  /** The objects that it spoke of, a list for each mention. */
  readonly mentions: readonly (readonly Id[])[];
  /** It took back an earlier turn. */
  readonly undoes: boolean;
  readonly before: Scene;
  readonly after: Scene;
}

export const movedIn = ({ before, after }: Turn): Id[] =>
  differences(before, after).filter((id) => findObject(before, id) && findObject(after, id));

/** The turns that moved something and have not been taken back. */
export function standingTurns(history: readonly Turn[]): Turn[] {
  const moving = history.filter((turn) => movedIn(turn).length > 0);
  return moving.reduce((standing: Turn[], turn) => turn.undoes ? standing.slice(0, -1) : [...standing, turn], []);
}

export function clauseToUndo(history: readonly Turn[], scene: Scene): GoalClause {
  const turn = standingTurns(history).at(-1);
  if (!turn) throw new Declined("There is nothing to undo.");
  const former = turn.before.objects.filter(({ id }) => movedIn(turn).includes(id));
  const gone = former.flatMap(({ id, supports }) => [id, ...supports]).find((id) => !findObject(scene, id));
  if (gone !== undefined) {
    throw new Declined(`That cannot be undone without ${nameOf(turn.before, gone)}, which has gone.`);
  }
  return { subjects: former.map(({ id }) => findObject(scene, id)!), entries: former.map(entryToStandLike) };
}

export function recap(history: readonly Turn[]): string {
  const turn = history.findLast((turn) => movedIn(turn).length > 0);
  if (!turn) return "Nothing has been moved.";
  const { after } = turn;
  return `I put ${movedIn(turn).map((id) => `${nameOf(after, id)} ${whereabouts(after, id)}`).join(", and ")}.`;
}
