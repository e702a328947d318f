/** The prior probability that a state keeps a skill from working. It follows from what the other skills can do. */
import type { Fact, LabSkill } from "../../../../intents/lab_skills.ts";
import { isFirst, isInapplicable, listOf, type Subject } from "./claims.ts";
import { type About, changes, type Knowledge } from "./knowledge.ts";
import { isPlacing } from "./placing.ts";

/** How many facts block a skill on average, of an argument that it changes and of one that is only its tool. */
const HINDRANCES = { changed: 0.6, tool: 0.7 };

/** Scales the rate for a fact that no skill can change, since a lab tends to have skills for what matters. */
const UNCHANGEABLE = 0.1;

/** Scales the rate for a fact that a skill makes, since that skill may have to come later. */
const TOO_SOON = 0.35;

/** The least rate for a fact that skills can both make and undo, since each is wanted at some time. */
const TWO_WAY = 0.2;

/** The rate for pick and place. */
const PLACED = 0.05;

/** The rate for a state that hardly ever matters, such as a key being neither full nor empty. */
export const RARE = 0.0005;

/** The rate for having no fact of a list that the skill changes: what is neither full nor empty seldom pours. */
const UNFIT = 0.6;

/** How many facts an object is taken to have when it has not been seen. */
const USUAL_FACTS = 3;

/** A skill that makes a fact with at least this probability counts as certain to make it. */
const LIKELY = 0.7;

type ChanceOfKind = (claim: About<"kind">) => number;

export function hindranceRate(known: Knowledge, claim: About<"state">, chanceOf: ChanceOfKind): number {
  const { skills, lists, listsOf, memo } = known, { skill, parameter, kind, fact, others } = claim;
  if (isInapplicable(lists, claim)) {
    const change = changes(known, claim, listOf(lists, fact));
    return change === "known" || (change && isFirst(claim)) ? UNFIT : RARE;
  }
  if (isPlacing(skill)) return PLACED;
  // A skill works in the state that it is there to change: "open" works on what is closed.
  if (changes(known, claim, others)) return RARE;

  const isChanged = memo.once(["changed", skill, parameter], () => !!changes(known, claim, lists.flat()));
  const rate = (isChanged ? HINDRANCES.changed : HINDRANCES.tool) / (listsOf(kind)?.length || USUAL_FACTS);
  const canMake = (word: Fact) => chanceToMake(known, claim, word, chanceOf);
  const away = Math.max(...others.map(canMake)), toward = canMake(fact);
  const isMade = memo.once(
    ["made", fact],
    () => skills.some((skill) => changes(known, { skill, parameter: skill.parameters[0]! }, [fact])),
  );
  return Math.max(rate * Math.max(UNCHANGEABLE, TOO_SOON * toward, away), isMade ? TWO_WAY * (away * toward) : 0);
}

/** The chance that another skill gives an argument a fact. It is 0.5 without a model or any other evidence. */
function chanceToMake(known: Knowledge, { skill: own, kind }: Subject, fact: Fact, chanceOf: ChanceOfKind): number {
  const { skills, answers, effectOf, isKnownToFit, memo } = known;
  const fitOf = (fits: About<"kind">) => Number(isKnownToFit(fits) ?? chanceOf(fits));
  const fits = memo.once(
    ["fits", kind],
    () => skills.map((skill) => skill.parameters.map((parameter) => fitOf({ about: "kind", skill, parameter, kind }))),
  );
  const chanceBy = (skill: LabSkill, i: number) =>
    skill.parameters.reduce((most, parameter, j) => {
      const { probability, source } = effectOf({ about: "next state", skill, parameter, kind, fact });
      const isBlind = source === "guess" && probability > 0 && answers.questions === 0 && !answers.willAsk;
      return Math.max(most, isBlind ? 0.5 : probability * fits[i]![j]!);
    }, 0);
  const chances = memo.once(["can make", kind, fact], () => skills.map(chanceBy));
  return Math.min(1, chances.reduce((most, it, i) => skills[i] === own ? most : Math.max(most, it), 0) / LIKELY);
}
