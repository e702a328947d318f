import Alea from "alea";

/** A source of numbers in [0, 1). */
export type Rng = () => number;

/** A generator fixed by a seed. Each `purpose` is a stream of its own, so one user of chance never shifts another. */
export function seeded(seed: number, purpose = ""): Rng {
  return Alea(seed, purpose);
}

export function between(rng: Rng, low: number, high: number): number {
  return low + rng() * (high - low);
}

/** Gaussian, with mean 0 and deviation 1. */
export function normal(rng: Rng): number {
  return Math.sqrt(-2 * Math.log(1 - rng())) * Math.cos(2 * Math.PI * rng());
}

export function choose<T>(rng: Rng, items: readonly T[]): T | undefined {
  return items[Math.floor(rng() * items.length)];
}

export function shuffled<T>(rng: Rng, items: readonly T[]): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(Math.floor(rng() * left.length), 1));
}
