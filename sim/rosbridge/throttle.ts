/** What a subscription asks for: the least milliseconds between messages, and how many may wait for their turn. */
export interface Pace {
  readonly period: number;
  readonly queueLength: number;
}

interface Message {
  readonly frame: string;
  /** When it was published, in simulated seconds. */
  readonly time: number;
}

/** Thins one client's messages on one topic, as rosbridge does. Without a queue, what comes too soon is dropped. */
export class Throttle {
  /** By the id that asked for it. The least period and the least queue hold. */
  readonly paces = new Map<string | undefined, Pace>();
  #queue: Message[] = [];
  #last = { sentAt: -Infinity, time: -Infinity };
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `now` gives simulated seconds. */
  constructor(private readonly send: (frame: string) => void, private readonly now: () => number) {}

  readonly offer = (frame: string): void => {
    const queueLength = this.#least("queueLength"), message = { frame, time: this.now() };
    if (queueLength === 0) return this.#wait <= 0 ? this.#send(message) : undefined;
    this.#queue = [...this.#queue, message].slice(-queueLength);
    // In lock step the simulator outruns the wall clock, and a client is not to miss what it would get in real time.
    if (1000 * (message.time - this.#last.time) > this.#least("period") - 1e-6) this.#last.sentAt = -Infinity;
    this.#drain();
  };

  close(): void {
    clearTimeout(this.#timer);
  }

  get #wait(): number {
    return this.#last.sentAt + this.#least("period") - performance.now();
  }

  #least(key: keyof Pace): number {
    return Math.min(...this.paces.values().map((pace) => pace[key]));
  }

  #drain(): void {
    clearTimeout(this.#timer);
    while (this.#queue.length > 0 && this.#wait <= 0) this.#send(this.#queue.shift()!);
    if (this.#queue.length > 0) this.#timer = setTimeout(() => this.#drain(), Math.max(0, this.#wait));
  }

  #send({ frame, time }: Message): void {
    this.#last = { sentAt: performance.now(), time };
    this.send(frame);
  }
}
