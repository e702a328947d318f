import type { Outcome } from "../../intents/option.ts";

/** One verified release. */
export interface VerifiedRelease {
  /** In words, by kinds: "a ball onto a block". */
  readonly context: string;
  /** What code measured beyond the context, such as "flush, low". */
  readonly bands: string;
  /** What it led to. */
  readonly outcome: Outcome;
}

/** How one context has gone. */
export interface Tally {
  /** Verified releases. */
  readonly attempts: number;
  /** Those that went as intended. */
  readonly successes: number;
}

/** The stored outcomes of one robot's real attempts. */
export interface Experience {
  /** Of the attempts so far. */
  tally(context: string, bands: string): Tally;
  /** Every context that has been tried. Without it, what a lab's own skills teach lasts for one task. */
  tallies?(): Iterable<Tally & Omit<VerifiedRelease, "outcome">>;
  /** May throw a `Fault` if an earlier outcome could not be stored. */
  add(trial: VerifiedRelease): void;
  /** Is told what the models believe of a context, to be shown beside what happened. */
  notePrior?(context: string, affordance: number): void;
}

/** Experience that begins with some tallies, and lasts as long as the value does. */
export function experienceFrom(
  known: readonly (Tally & Omit<VerifiedRelease, "outcome">)[],
): Experience & Required<Pick<Experience, "tallies">> {
  const tallies = new Map<string, typeof known[number]>();
  const tally = (context: string, bands: string): Tally => {
    const { attempts = 0, successes = 0 } = tallies.get(`${context}\n${bands}`) ?? {};
    return { attempts, successes };
  };
  const count = ({ context, bands, ...more }: typeof known[number]) => {
    const earlier = tally(context, bands);
    const sum = { attempts: earlier.attempts + more.attempts, successes: earlier.successes + more.successes };
    tallies.set(`${context}\n${bands}`, { context, bands, ...sum });
  };
  known.forEach(count);
  return {
    tally,
    tallies: () => tallies.values(),
    add: (trial) => count({ ...trial, attempts: 1, successes: Number(trial.outcome === "as intended") }),
  };
}

export const emptyExperience = (): Experience => experienceFrom([]);

export interface StoredRelease extends VerifiedRelease {
  readonly robot: string;
  readonly task: string;
  /** ISO 8601. */
  readonly time: string;
}
