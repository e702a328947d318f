/** A camera whose last frame was taken longer ago than this is dead, however late it usually is. In seconds. */
const LONGEST_LAG = 1;
/** A slow camera may be silent for this many of its usual gaps. */
const GAPS_MISSED = 3;
const GAPS_KEPT = 9;
/** A camera that has never paused is dead when nothing has arrived for this many seconds. */
const LEAST_SILENCE = 0.3;

/**
 * Tells from the times of a camera's frames, those that show nothing included, whether it is still alive. All times are
 * on the robot's clock.
 */
export class Heartbeat {
  /** When the last frame was taken. */
  last = -Infinity;
  #arrivedAt = -Infinity;
  #gaps: number[] = [];
  /** The longest wait for a frame that a live camera has caused. */
  #longestPause = 0;

  beat(taken: number, arrived: number): void {
    if (taken <= this.last) return;
    if (this.last > -Infinity) {
      this.#gaps = [...this.#gaps, taken - this.last].slice(-GAPS_KEPT);
      const pause = arrived - this.#arrivedAt;
      if (pause <= this.#mostLag) this.#longestPause = Math.max(this.#longestPause, pause);
    }
    [this.last, this.#arrivedAt] = [taken, arrived];
  }

  isOverdue(now: number): boolean {
    const silence = now - this.#arrivedAt, lag = now - this.last;
    const hasPaused = this.#gaps.length >= GAPS_MISSED && silence > Math.max(LEAST_SILENCE, 2 * this.#longestPause);
    return (hasPaused && silence > GAPS_MISSED * this.#usualGap) || (lag > LONGEST_LAG && lag > this.#mostLag);
  }

  get #usualGap(): number {
    return this.#gaps.toSorted((a, b) => a - b)[Math.floor(this.#gaps.length / 2)] ?? 0;
  }

  get #mostLag(): number {
    return Math.max(LONGEST_LAG, GAPS_MISSED * this.#usualGap);
  }
}
