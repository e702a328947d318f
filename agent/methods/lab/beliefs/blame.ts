/** How often an attempt fails for a reason that no belief is about, such as a jam. */
const LEAK = 0.01;

/** Scales the guilt of a suspect that a success has cleared. It is not zero, as a fact may hinder only some kinds. */
const CLEARED = 0.01;

/** How many failures are weighed jointly, at twice the time for each. Older ones are folded into the priors. */
const EXACT = 8;

/** Attempts that were all alike. Each suspect is something that may keep the skill from working. */
export interface Evidence {
  readonly suspects: readonly string[];
  readonly successes: number;
  readonly failures: number;
}

/**
 * Works out what keeps a skill from working. An attempt fails if any of its suspects is guilty (a noisy OR), so a success
 * clears them all, and a failure falls on those that were least sure. Gives the chance that some suspects of the evidence
 * are all innocent.
 */
export function blame(
  evidence: readonly Evidence[],
  priorOf: (suspect: string) => number,
): (suspects: readonly string[]) => number {
  const cleared = new Set(evidence.flatMap(({ suspects, successes }) => successes > 0 ? suspects : []));
  const guilt = new Map<string, number>();
  for (const suspect of new Set(evidence.flatMap(({ suspects }) => suspects))) {
    guilt.set(suspect, priorOf(suspect) * (cleared.has(suspect) ? CLEARED : 1));
  }
  const failed = evidence.filter(({ successes }) => successes === 0);
  while (failed.length > EXACT) {
    const oldest = failed.splice(0, Math.min(EXACT, failed.length - EXACT));
    const chanceOf = posterior(oldest, new Map(guilt));
    for (const suspect of new Set(oldest.flatMap(({ suspects }) => suspects))) {
      guilt.set(suspect, 1 - chanceOf([suspect]));
    }
  }
  return posterior(failed, guilt);
}

/** Exact, by summing over which of the failures the guilty suspects explain. A set of failures is a bit mask. */
function posterior(failed: readonly Evidence[], guilt: ReadonlyMap<string, number>) {
  const involved = new Map<string, number>();
  failed.forEach(({ suspects }, i) => suspects.forEach((it) => involved.set(it, (involved.get(it) ?? 0) | 1 << i)));
  const leaks = Float64Array.from(
    { length: 1 << failed.length },
    (_, explained) =>
      failed.reduce(
        (product, { failures }, i) => explained >> i & 1 ? product : product * LEAK ** Math.min(failures, 3),
        1,
      ),
  );

  function likelihood(innocent: readonly string[]): number {
    const chances = new Float64Array(leaks.length).fill(1, 0, 1);
    for (const [suspect, mask] of involved) {
      const guilty = innocent.includes(suspect) ? 0 : guilt.get(suspect)!;
      for (let explained = chances.length - 1; guilty > 0 && explained >= 0; explained--) {
        const moved = chances[explained]! * guilty;
        chances[explained]! -= moved;
        chances[explained | mask]! += moved;
      }
    }
    return chances.reduce((sum, chance, explained) => sum + chance * leaks[explained]!, 0);
  }

  const total = likelihood([]);
  return (suspects: readonly string[]): number =>
    suspects.reduce((product, it) => product * (1 - guilt.get(it)!), 1) *
    (suspects.some((it) => involved.has(it)) ? likelihood(suspects) / total : 1);
}
