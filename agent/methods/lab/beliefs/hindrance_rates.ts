/** How often a state is in a skill's way, before the model is asked. It follows from what the other skills can do. */
import type { Fact, LabSkill } from "../../../../intents/lab_skills.ts";
import { isFirst, isRemote, listOf, type Subject } from "./claims.ts";
import { type About, changes, type Knowledge } from "./knowledge.ts";
import { isPlacing } from "./placing.ts";

/** How many of an argument's facts are in a skill's way on average, if they can be changed. */
const HINDRANCES = { changed: 0.6, tool: 0.7 };

/** A factor on that for a fact which no skill can change: a lab has skills for what matters. */
const UNCHANGEABLE = 0.1;

/** The same for a fact that a skill makes, which may have been done too soon. */
const TOO_SOON = 0.35;

/** The least rate for a fact that skills can both make and undo, since each is wanted at some time. */
const TWO_WAY = 0.2;

/** The rate for pick and place. */
const PLACED = 0.05;

/** The rate for an object that has no word of a list, as a key is neither full nor empty. */
export const REMOTE = 0.0005;

/** The same, for a list that the skill changes: what is neither full nor empty is unlikely to pour. */
const UNFIT = 0.6;

/** How many facts an object is taken to have when it has not been seen. */
const USUAL_FACTS = 3;

/** A way to change a fact counts in full from this chance on. */
const LIKELY = 0.7;

type ChanceOfKind = (claim: About<"kind">) => number;

export function hindranceRate(known: Knowledge, claim: About<"state">, chanceOf: ChanceOfKind): number {
  const { skills, lists, listsOf, memo } = known, { skill, parameter, kind, fact, others } = claim;
  if (isRemote(lists, claim)) {
    const change = changes(known, claim, listOf(lists, fact));
    return change === "known" || (change && isFirst(claim)) ? UNFIT : REMOTE;
  }
  if (isPlacing(skill)) return PLACED;
  // What opens a thing works while it is closed.
  if (changes(known, claim, others)) return REMOTE;

  const isChanged = memo.once(["changed", skill, parameter], () => !!changes(known, claim, lists.flat()));
  const rate = (isChanged ? HINDRANCES.changed : HINDRANCES.tool) / (listsOf(kind)?.length || USUAL_FACTS);
  const canMake = (word: Fact) => chanceToMake(known, claim, word, chanceOf);
  const away = Math.max(...others.map(canMake)), toward = canMake(fact);
  const isMade = skills.some((skill) => changes(known, { skill, parameter: skill.parameters[0]! }, [fact]));
  return Math.max(rate * Math.max(UNCHANGEABLE, TOO_SOON * toward, away), isMade ? TWO_WAY * (away * toward) : 0);
}

/** The chance that some other skill gives an argument a fact. With no model and nothing else to go by, it is even. */
function chanceToMake(known: Knowledge, { skill: own, kind }: Subject, fact: Fact, chanceOf: ChanceOfKind): number {
  const { skills, answers, effectOf, isKnownToFit, memo } = known;
  const chanceBy = (skill: LabSkill) =>
    Math.max(...skill.parameters.map((parameter) => {
      const { probability, source } = effectOf({ about: "next state", skill, parameter, kind, fact });
      if (source === "guess" && probability > 0 && answers.questions === 0 && !answers.willAsk) return 0.5;
      const fits = { about: "kind", skill, parameter, kind } as const;
      return probability * Number(isKnownToFit(fits) ?? chanceOf(fits));
    }));
  const chances = memo.once(["can make", kind, fact], () => skills.map(chanceBy));
  return Math.min(1, Math.max(0, ...chances.filter((_, i) => skills[i] !== own)) / LIKELY);
}
