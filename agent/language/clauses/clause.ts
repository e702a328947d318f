import type { Selection } from "../../../intents/goals/selectors/selector.ts";
import type { GoalEntry } from "../../../intents/goals/spec.ts";
import type { SceneObject } from "../../../intents/scene.ts";
import { Absent } from "../errors.ts";
import { resolveText } from "../references/referents.ts";
import { among, idsIn, isSolid, objectsOf, type ReferenceContext, selectorOf } from "../references/selections.ts";
import type { FactStep } from "../steps.ts";

/** What a step asks for. */
export interface GoalClause {
  readonly entries: readonly GoalEntry[];
  /** All that it may move. */
  readonly subjects: readonly SceneObject[];
  /** What those are put on or beside. */
  readonly anchors?: readonly SceneObject[];
  /** Where it sends them, if that is onto an object, to a place, container or zone, or only out of one. */
  readonly sort?: "support" | "place" | "removal" | undefined;
  /** What was to be tidied, and has no known place. */
  readonly homeless?: readonly SceneObject[];
  /** They are to form a tower or a figure. */
  readonly isFigure?: boolean;
  /** Given if it asks for a fact of some objects, and moves nothing. */
  readonly asks?: Omit<FactStep, "make"> & { readonly of: readonly SceneObject[] };
}

export function joined(clauses: readonly GoalClause[]): GoalClause {
  return {
    entries: clauses.flatMap(({ entries }) => entries),
    subjects: clauses.flatMap(({ subjects }) => subjects),
    anchors: clauses.flatMap(({ anchors = [] }) => anchors),
    sort: clauses[0]?.sort,
  };
}

export const isTable = (text: string): boolean => /^(the )?table$/i.test(text);

/** The objects that a step is about, noted so that a later "it" can mean them. */
export async function subjectsOf(text: string, setting: ReferenceContext, prefers = isSolid): Promise<Selection[]> {
  const parts = await resolveText(text, setting, { prefers, spared: setting.spared });
  setting.mentions.push(idsIn(objectsOf(parts)));
  return parts;
}

export async function clauseToMake({ make, ...asks }: FactStep, setting: ReferenceContext): Promise<GoalClause> {
  const parts = await subjectsOf(make, setting, () => true);
  const entries = parts.map((part): GoalEntry => ({ is: [selectorOf(part), asks.fact] }));
  return { entries, subjects: [], asks: { ...asks, of: objectsOf(parts) } };
}

/** A clause for each item that has somewhere to go. A block with no bowl of its colour stays, if others have one. */
export async function wherePossible<T>(
  items: readonly T[],
  clauseFor: (item: T) => Promise<GoalClause>,
): Promise<GoalClause[]> {
  const clauses: GoalClause[] = [];
  let lack: Absent | undefined;
  for (const item of items) {
    try {
      clauses.push(await clauseFor(item));
    } catch (error) {
      if (!(error instanceof Absent)) throw error;
      lack = error;
    }
  }
  if (clauses.length === 0 && lack) throw lack;
  return clauses;
}

/** The entry that an object stands where, and on what, it is described to. */
export function entryToStandLike({ id, supports, pose: { position: [x, y] } }: SceneObject): GoalEntry {
  const moved = among([{ id }]), bearers = { among: supports };
  const rounded = (metres: number) => Number(metres.toFixed(3));
  if (supports.length === 0) return { place: [moved, [rounded(x), rounded(y)]], on: [moved, "table"] };
  return supports.length === 1 ? { on: [moved, bearers] } : { pyramid: [bearers, moved] };
}
