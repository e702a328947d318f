/** A spell of contact between the arm and one thing. */
export interface Touch {
  /** An object's id, an obstacle's name, or "table". */
  readonly what: string;
  /** Seconds on the simulator's clock. */
  readonly from: number;
  readonly until: number;
  /** Whether the fingers held it at some time in the spell. */
  readonly grasped: boolean;
}

/** A contact that comes back within this many seconds is the same touch. */
export const FLICKER = 0.25;

/** All that the arm has touched, in order. */
export class TouchLog {
  readonly #touches: { -readonly [Key in keyof Touch]: Touch[Key] }[] = [];

  get touches(): Touch[] {
    return this.#touches.map((touch) => ({ ...touch }));
  }

  get count(): number {
    return this.#touches.length;
  }

  note(what: string, time: number, grasped: boolean): void {
    const last = this.#touches.findLast((touch) => touch.what === what);
    if (!last || time - last.until > FLICKER) {
      return void this.#touches.push({ what, from: time, until: time, grasped });
    }
    last.until = time;
    last.grasped ||= grasped;
  }

  clear(): void {
    this.#touches.length = 0;
  }
}
