/** Pairs depth with colour by their stamps, which need not be equal: a throttle thins each topic by itself. */

export interface Stamped<T> {
  /** In seconds. */
  readonly time: number;
  readonly message: T;
}

/** How many messages of one topic wait for the other. */
const KEPT = 8;
/** In seconds: stamps of one exposure, stamps that may always pair, and stamps that pair without waiting for better. */
const SKEW = { same: 0.001, allowed: 0.1, close: 0.05 };

class Recent<T> {
  waiting: Stamped<T>[] = [];
  newest = -Infinity;
  /** Between the last two stamps. */
  interval = 0;
  /** The last message had the stamp of the one before. */
  isRepeating = false;

  add(stamped: Stamped<T>): void {
    const step = stamped.time - this.newest;
    this.isRepeating = step === 0;
    if (this.isRepeating) return;
    // A simulator was restarted, or a bag began again.
    if (step < 0) this.waiting = [];
    this.interval = step > 0 && step < Infinity ? step : 0;
    this.newest = stamped.time;
    this.waiting = [...this.waiting.slice(1 - KEPT), stamped];
  }
}

export class Pairing<T> {
  readonly depth: Recent<T> = new Recent();
  readonly colour: Recent<T> = new Recent();

  /** Whether so much depth has found no colour that some is being lost. */
  get isStuck(): boolean {
    return this.depth.waiting.length === KEPT;
  }

  /** The newest depth whose nearest colour is known. It, and all depth before it, is not given again. */
  take(): { readonly depth: T; readonly colour: T } | undefined {
    for (const depth of this.depth.waiting.toReversed()) {
      const colour = this.#colourAt(depth.time);
      if (!colour) continue;
      this.depth.waiting = this.depth.waiting.filter(({ time }) => time > depth.time);
      this.colour.waiting = this.colour.waiting.filter(({ time }) => time >= colour.time);
      return { depth: depth.message, colour: colour.message };
    }
  }

  #colourAt(time: number): Stamped<T> | undefined {
    const { waiting, newest, interval, isRepeating } = this.colour;
    const skewOf = (colour: Stamped<T>) => Math.abs(colour.time - time);
    const [nearest] = waiting.toSorted((a, b) => skewOf(a) - skewOf(b));
    if (!nearest || skewOf(nearest) > Math.max(SKEW.allowed, Math.min(interval, this.depth.interval))) return undefined;
    const noneNearerWillCome = newest >= time || (isRepeating && this.depth.isRepeating) ||
      skewOf(nearest) < Math.max(SKEW.same, Math.min(interval / 2, SKEW.close));
    return noneNearerWillCome ? nearest : undefined;
  }
}
