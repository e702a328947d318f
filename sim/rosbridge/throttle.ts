/** What a subscription asks for: the least milliseconds between messages, and how many may wait for their turn. */
export interface Pace {
  readonly period: number;
  readonly queueLength: number;
}

/** Thins one client's messages on one topic, as rosbridge does. Without a queue, what comes too soon is dropped. */
export class Throttle {
  /** By the id that asked for it. The least period and the least queue hold. */
  readonly paces = new Map<string | undefined, Pace>();
  #queue: string[] = [];
  #sentAt = { wall: -Infinity, simulated: -Infinity };
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `now` gives simulated seconds. */
  constructor(private readonly send: (frame: string) => void, private readonly now: () => number) {}

  readonly offer = (frame: string): void => {
    const queueLength = this.#least("queueLength");
    if (queueLength === 0) return this.#wait <= 0 ? this.#send(frame) : undefined;
    this.#queue = [...this.#queue, frame].slice(-queueLength);
    // In lock step the simulator outruns the wall clock, and a client is not to miss what it would get in real time.
    if (1000 * (this.now() - this.#sentAt.simulated) > this.#least("period") - 1e-6) this.#sentAt.wall = -Infinity;
    this.#drain();
  };

  close(): void {
    clearTimeout(this.#timer);
  }

  get #wait(): number {
    return this.#sentAt.wall + this.#least("period") - performance.now();
  }

  #least(key: keyof Pace): number {
    return Math.min(...this.paces.values().map((pace) => pace[key]));
  }

  #drain(): void {
    clearTimeout(this.#timer);
    while (this.#queue.length > 0 && this.#wait <= 0) this.#send(this.#queue.shift()!);
    if (this.#queue.length > 0) this.#timer = setTimeout(() => this.#drain(), this.#wait);
  }

  #send(frame: string): void {
    this.#sentAt = { wall: performance.now(), simulated: this.now() };
    this.send(frame);
  }
}
