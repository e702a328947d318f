import { differences, nameOf } from "../../intents/option.ts";
import { findObject, type Id, objectOf, type Scene } from "../../intents/scene.ts";
import { whereabouts } from "./answers.ts";
import { entryToStandLike, type GoalClause } from "./clauses/clause.ts";
import { Declined } from "./errors.ts";
import type { Turn } from "./turn.ts";

export const movedIn = ({ before, after }: Turn): Id[] =>
  differences(before, after).filter((id) => findObject(before, id) && findObject(after, id));

/** The turns that moved something and have not been taken back. */
export function standingTurns(history: readonly Turn[]): Turn[] {
  const moving = history.filter((turn) => movedIn(turn).length > 0);
  return moving.reduce((standing: Turn[], turn) => turn.undoes ? standing.slice(0, -1) : [...standing, turn], []);
}

/** Puts some objects back to before their last move, or else all that the last instruction moved. */
export function clauseToUndo(
  history: readonly Turn[],
  scene: Scene,
  spared: readonly Id[],
  ids?: readonly Id[],
): GoalClause {
  const standing = standingTurns(history), last = standing.at(-1);
  if (!last) throw new Declined("There is nothing to undo.");
  const former = (ids ?? movedIn(last)).filter((id) => !spared.includes(id)).map((id) => {
    const turn = standing.findLast((turn) => movedIn(turn).includes(id));
    if (!turn) throw new Declined(`I have not moved ${nameOf(scene, id)}.`);
    const object = objectOf(turn.before, id), gone = [id, ...object.supports].find((id) => !findObject(scene, id));
    if (gone === undefined) return object;
    throw new Declined(`That cannot be undone without ${nameOf(turn.before, gone)}, which has gone.`);
  });
  return { subjects: former.map(({ id }) => objectOf(scene, id)), entries: former.map(entryToStandLike) };
}

export function recap(history: readonly Turn[]): string {
  const turn = history.findLast((turn) => movedIn(turn).length > 0);
  if (!turn) return "Nothing has been moved.";
  const { after } = turn;
  return `I put ${movedIn(turn).map((id) => `${nameOf(after, id)} ${whereabouts(after, id)}`).join(", and ")}.`;
}
