/** Takes a `publish` frame, as JSON. */
type Subscriber = (frame: string) => void;

/** A ROS topic. A message is encoded once, however many listen. */
export class Topic {
  /** A fault: gives what is sent in place of each message. */
  tamper: ((message: unknown) => unknown[]) | undefined;
  /** The nodes that publish it, for rosapi. */
  readonly nodes = new Set<string>();
  /** How many subscriptions it has ever had. */
  subscriptions = 0;
  readonly #subscribers = new Set<Subscriber>();
  readonly #publishers = new Set<object>();
  #stored: { readonly frame: string; readonly publisher: object } | undefined;

  constructor(readonly name: string, readonly type: string) {}

  get hasSubscribers(): boolean {
    return this.#subscribers.size > 0;
  }

  get hasPublishers(): boolean {
    return this.#publishers.size > 0;
  }

  /** As in rosbridge, a late subscriber is replayed one stored message, however many publishers there are. */
  subscribe(subscriber: Subscriber): void {
    this.#subscribers.add(subscriber);
    this.subscriptions++;
    if (this.#stored) subscriber(this.#stored.frame);
  }

  unsubscribe(subscriber: Subscriber): void {
    this.#subscribers.delete(subscriber);
  }

  advertise(publisher: object): void {
    this.#publishers.add(publisher);
  }

  /** What a publisher latched goes with it. */
  unadvertise(publisher: object): void {
    this.#publishers.delete(publisher);
    if (this.#stored?.publisher === publisher) this.#stored = undefined;
  }

  publish(message: unknown): void {
    if (!this.hasSubscribers) return;
    for (const each of this.tamper?.(message) ?? [message]) this.send(this.encode(each));
  }

  /** Publishes a message, and keeps it for those who subscribe while its publisher lasts. */
  latch(message: unknown, publisher: object): void {
    this.#stored = { frame: this.encode(message), publisher };
    this.send(this.#stored.frame);
  }

  /** With {@linkcode send}, for a large message that is sent more than once. */
  encode(msg: unknown): string {
    return JSON.stringify({ op: "publish", topic: this.name, msg });
  }

  send(frame: string): void {
    for (const subscriber of this.#subscribers) subscriber(frame);
  }
}
