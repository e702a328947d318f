/** A detector's class for one object changes from frame to frame, so its label is a vote. */

/** The weight that each label has got. */
export type Votes = ReadonlyMap<string, number>;

/** A label with this share of the votes may well be the right one. */
const PLAUSIBLE = 0.2;
/** What is left of an object's earlier votes after each observation. */
const KEPT = 0.8;

const weightOf = (votes: Votes): number => [...votes.values()].reduce((sum, weight) => sum + weight, 0);

/** Each frame votes with its score. Detectors that give none leave it at zero. */
export function votesOf(frames: readonly { readonly label: string; readonly score?: number | undefined }[]): Votes {
  const votes = new Map<string, number>();
  for (const { label, score = 0 } of frames) votes.set(label, (votes.get(label) ?? 0) + (score > 0 ? score : 1));
  return votes;
}

/** The votes of one more observation, and what is left of the earlier ones. */
export function withVotes(earlier: Votes, more: Votes): Votes {
  const labels = new Set([...earlier.keys(), ...more.keys()]);
  return new Map([...labels].map((label) => [label, KEPT * (earlier.get(label) ?? 0) + (more.get(label) ?? 0)]));
}

/** The likeliest first. There is at least one. */
export function plausibleLabels(votes: Votes): [string, ...string[]] {
  const least = PLAUSIBLE * weightOf(votes), [first, ...rest] = [...votes].sort((a, b) => b[1] - a[1]);
  return [first![0], ...rest.filter(([, weight]) => weight >= least).map(([label]) => label)];
}

/** It takes twice the votes to rename an object, so that a close vote does not rename it at every observation. */
export function isOutvoted(label: string, votes: Votes): boolean {
  return Math.max(...votes.values()) > 2 * (votes.get(label) ?? 0);
}
