/** The least silence that is taken for a dead camera, in seconds on the robot's clock. */
const LEAST_SILENCE = 1;
/** A slow camera may be silent for this many of its usual gaps. */
const GAPS_MISSED = 3;
const GAPS_KEPT = 9;

/** Tells from the times of a camera's frames, those that show nothing included, whether it is still alive. */
export class Heartbeat {
  /** On the robot's clock. */
  last = -Infinity;
  #gaps: number[] = [];

  beat(time: number): void {
    if (time <= this.last) return;
    if (this.last > -Infinity) this.#gaps = [...this.#gaps, time - this.last].slice(-GAPS_KEPT);
    this.last = time;
  }

  isOverdue(now: number): boolean {
    if (now - this.last <= LEAST_SILENCE) return false;
    const usual = this.#gaps.toSorted((a, b) => a - b)[Math.floor(this.#gaps.length / 2)] ?? 0;
    return now - this.last > GAPS_MISSED * usual;
  }
}
