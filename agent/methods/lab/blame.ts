/** How often an attempt fails for a reason that no belief is about, such as a jam. */
export const LEAK = 0.03;

/** A success multiplies the odds of all its suspects by this. It is not zero, as a fact may hinder only some kinds. */
const CLEARED = 0.004;

const ROUNDS = 10;

/** Attempts that were all alike. Each suspect is something that may keep the skill from working. */
export interface Evidence {
  readonly suspects: readonly string[];
  readonly successes: number;
  readonly failures: number;
}

/**
 * The probability that each suspect keeps a skill from working. An attempt fails if any of its suspects does (a noisy
 * OR), so a success clears them all, and a failure falls on those that were least sure. Loopy belief propagation shares
 * it out, so that one culprit which explains several failures lets the others off.
 */
export function blame(evidence: readonly Evidence[], priorOf: (suspect: string) => number): Map<string, number> {
  const odds = new Map<string, number>();
  for (const { suspects, successes } of evidence) {
    for (const suspect of suspects) {
      const prior = priorOf(suspect);
      odds.set(suspect, (odds.get(suspect) ?? prior / (1 - prior)) * (successes > 0 ? CLEARED : 1));
    }
  }
  const failed = evidence.filter(({ successes }) => successes === 0)
    .map((it) => ({ ...it, ratios: it.suspects.map(() => 1) }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const { suspects, failures, ratios } of failed) {
      const without = suspects.map((suspect, i) => odds.get(suspect)! / ratios[i]!);
      const allInnocent = without.reduce((product, it) => product / (1 + it), 1), leak = LEAK ** Math.min(failures, 3);
      suspects.forEach((suspect, i) => {
        ratios[i] = 1 / Math.max(leak, 1 - (1 - leak) * allInnocent * (1 + without[i]!));
        odds.set(suspect, without[i]! * ratios[i]!);
      });
    }
  }
  return new Map([...odds].map(([suspect, it]) => [suspect, 1 - 1 / (1 + it)]));
}
