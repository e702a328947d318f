/** What the model's choices among skills and among objects say of single claims. */
import type { SkillChoice } from "../../../intents/ports.ts";
import { type Claim, isFirst, keyOfClaim } from "./claims.ts";

/**
 * A choice adds `top` to the log-odds of its favourite, less `weight` times the log of how far another is behind. A
 * `decisive` share needs no second question.
 */
const LEANINGS = {
  skill: { top: 2.7, weight: 1, decisive: 0.75 },
  first: { top: 0.5, weight: 0.3, decisive: 0.75 },
  later: { top: 3.5, weight: 1.2, decisive: 0.6 },
};

/** A model often gives all to one of several alternatives that would do, so none counts as further behind than this. */
const LEAST_RATIO = 0.003;

/** Added to the log of how far the others are behind a decisive favourite. */
const OUTVOTED = 1;

/** To choose a skill for an object is also to say that it suits the object. This is a factor on the leaning. */
const SUITED = 1.5;

/** Taken off the log-odds of a kind in one role of a skill, if it is the clear choice for another. */
const OTHER_ROLE = 4;

/** The claims that each alternative of a choice speaks for. */
export function claimsChosen(choice: SkillChoice): Claim[][] {
  if (choice.about === "argument") {
    return choice.among.map((kind) => [{ about: "kind", skill: choice.skill, parameter: choice.parameter, kind }]);
  }
  const { among, kind, fact } = choice;
  return among.map((skill) =>
    skill.parameters.map((parameter) => ({ about: "next state", skill, parameter, kind, fact }))
  );
}

interface Rank {
  readonly leaning: number;
  readonly isDecisive: boolean;
}

export class Rankings {
  readonly #ranks = new Map<string, Rank>();
  /** Of a kind as a skill's first argument, the best that the skill has had in a choice for that kind. */
  readonly #suited = new Map<string, Rank>();

  add(choice: SkillChoice, shares: readonly number[]): void {
    const most = Math.max(...shares);
    const { top, weight, decisive } =
      LEANINGS[choice.about === "skill" ? "skill" : isFirst(choice) ? "first" : "later"];
    claimsChosen(choice).forEach((claims, i) => {
      const isDecisive = shares[i]! >= decisive, behind = most >= decisive && !isDecisive ? OUTVOTED : 0;
      const leaning = most > LEAST_RATIO ? top + weight * (Math.log(shares[i]! / most + LEAST_RATIO) - behind) : 0;
      for (const claim of claims) this.#ranks.set(keyOfClaim(claim), { leaning, isDecisive });
      const key = choice.about === "skill" && claims[0] && keyOfClaim({ ...claims[0], about: "kind" });
      if (key && SUITED * leaning > (this.#suited.get(key)?.leaning ?? 0)) {
        this.#suited.set(key, { leaning: SUITED * leaning, isDecisive });
      }
    });
  }

  has(claim: Claim): boolean {
    return this.#ranks.has(keyOfClaim(claim));
  }

  isDecided(claim: Claim): boolean {
    return !!this.#rankOf(claim)?.isDecisive && !this.hasOtherRole(claim);
  }

  /** The log-odds that choices add to a claim, if they bear on it. */
  leaningOf(claim: Claim): number | undefined {
    const leaning = this.#rankOf(claim)?.leaning;
    return this.hasOtherRole(claim) ? Math.min(0, leaning ?? 0) - OTHER_ROLE : leaning;
  }

  /** Asked what one weighs, a small model names the scale. So only a later parameter can claim a kind for itself. */
  hasOtherRole(claim: Claim): boolean {
    const { skill: { parameters }, about, parameter } = claim;
    return about === "kind" &&
      parameters.slice(parameters.indexOf(parameter) + 1).some((other) =>
        this.#ranks.get(keyOfClaim({ ...claim, parameter: other }))?.isDecisive
      );
  }

  #rankOf(claim: Claim): Rank | undefined {
    const key = keyOfClaim(claim);
    return this.#suited.get(key) ?? this.#ranks.get(key);
  }
}
