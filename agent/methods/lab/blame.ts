/** How often an attempt fails for a reason that no belief is about, such as a jam. */
const LEAK = 0.015;

/** A success multiplies the odds of all its suspects by this. It is not zero, as a fact may hinder only some kinds. */
const CLEARED = 0.004;

const ROUNDS = 10;

/** Attempts that were all alike. Each suspect is something that may keep the skill from working. */
export interface Evidence {
  readonly suspects: readonly string[];
  readonly successes: number;
  readonly failures: number;
}

export interface Blame {
  /** The probability that each suspect keeps the skill from working. */
  readonly guilt: ReadonlyMap<string, number>;
  /**
   * A factor on the chance of an attempt with these suspects. Their guilt alone would overrate one that is much like a
   * failed attempt: none of its suspects may be likely, and yet one of them is all but certain.
   */
  discountFor(suspects: ReadonlySet<string>): number;
}

/**
 * Works out what keeps a skill from working. An attempt fails if any of its suspects does (a noisy
 * OR), so a success clears them all, and a failure falls on those that were least sure. Loopy belief propagation shares
 * it out, so that one culprit which explains several failures lets the others off.
 */
export function blame(evidence: readonly Evidence[], priorOf: (suspect: string) => number): Blame {
  const odds = new Map<string, number>();
  for (const { suspects, successes } of evidence) {
    for (const suspect of suspects) {
      const prior = priorOf(suspect);
      odds.set(suspect, (odds.get(suspect) ?? prior / (1 - prior)) * (successes > 0 ? CLEARED : 1));
    }
  }
  const failed = evidence.filter(({ successes }) => successes === 0)
    .map((it) => ({ ...it, leak: LEAK ** Math.min(it.failures, 3), ratios: it.suspects.map(() => 1) }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { suspects, leak, ratios } of failed) {
      const without = suspects.map((suspect, i) => odds.get(suspect)! / ratios[i]!);
      const allInnocent = without.reduce((product, it) => product / (1 + it), 1);
      suspects.forEach((suspect, i) => {
        ratios[i] = 1 / Math.max(leak, 1 - (1 - leak) * allInnocent * (1 + without[i]!));
        odds.set(suspect, without[i]! * ratios[i]!);
      });
    }
  }

  function discountFor(own: ReadonlySet<string>): number {
    return failed.reduce((least, { suspects, leak, ratios }) => {
      // The chances that the shared suspects are all innocent, and the others: before this failure, and one by one after it.
      let shared = 1, others = 1, apart = 1;
      suspects.forEach((suspect, i) => {
        const after = odds.get(suspect)!, innocent = 1 / (1 + after / ratios[i]!);
        if (own.has(suspect)) [shared, apart] = [shared * innocent, apart / (1 + after)];
        else others *= innocent;
      });
      const together = shared * (1 - (1 - leak) * others) / (1 - (1 - leak) * shared * others);
      return Math.min(least, together / apart);
    }, 1);
  }
  return { guilt: new Map([...odds].map(([suspect, it]) => [suspect, 1 - 1 / (1 + it)])), discountFor };
}
