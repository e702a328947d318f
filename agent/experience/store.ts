import type { ModelReply } from "../../intents/ports.ts";
import { within } from "../../system/deadline.ts";
import { StorageFault, storageFault } from "../../system/file_errors.ts";
import type { ReplyCache } from "../models/client.ts";
import { type Experience, experienceFrom, type StoredRelease } from "./experience.ts";
import type { Filter, StoredPrior, TaskTally } from "./sqlite/database.ts";
import { enqueue, newId, type QueuedRelease, queueOf } from "./sqlite/queue.ts";
import { DatabaseThread, type DatabaseTimeouts } from "./sqlite/thread.ts";

export type { Filter, TaskTally };

export interface StoreOptions {
  /** Is told, once each, of what could not be stored. */
  readonly warn: (message: string) => void;
  /** Ends every wait for the database, that of closing too. */
  readonly signal?: AbortSignal;
  /** How long to wait for another program's lock, in seconds. */
  readonly lockSeconds?: number;
}

/** Long enough to read a store of millions of outcomes. */
const DISK_SECONDS = 20;

/** For what can be done without, such as a stored reply. */
const BRIEFLY = { lockSeconds: 0.25, diskSeconds: 2 };

/** The model's answers are gathered for this long, since each write waits for the disk, and the next read for that. */
const GATHERING_MS = 200;

interface Gathered {
  readonly replies: Map<string, string>;
  readonly priors: StoredPrior[];
  readonly timer: ReturnType<typeof setTimeout>;
}

/** How long closing waits for the queue's files, and then for the database, in seconds. */
const CLOSING_SECONDS = 1;

/**
 * Experience and validated model replies, in one SQLite file that several processes may use at once. Nothing here
 * blocks the event loop. A store that is newer, or no store at all, is refused untouched, with a `StorageFault`.
 */
export class Store implements AsyncDisposable {
  readonly #thread: DatabaseThread;
  readonly #timeout: DatabaseTimeouts;
  readonly #writes = new Set<Promise<void>>();
  readonly #warnings = new Set<string>();
  /** Outcomes that are not on the disk yet. */
  readonly #unsaved: QueuedRelease[] = [];
  #gathered: Gathered | undefined;
  #saving = Promise.resolve();
  #failure: StorageFault | undefined;
  #signal: AbortSignal | undefined;

  constructor(readonly path: string, private readonly options: StoreOptions) {
    const { signal, lockSeconds = 5 } = options;
    this.#thread = new DatabaseThread(path);
    this.#timeout = { lockSeconds, diskSeconds: DISK_SECONDS, signal };
    this.#signal = signal;
    // Whatever hinders this is met again, and told, by the first call that it matters to.
    this.#thread.call({ ...this.#timeout, lockSeconds: 0 }, "drainQueue").catch(() => {});
  }

  /** A reply that cannot be read just now is one that is not stored. */
  readonly replies: ReplyCache = {
    get: async (key, signal) => {
      try {
        const reply = this.#gathered?.replies.get(key) ?? await this.#thread.call({ ...BRIEFLY, signal }, "reply", key);
        return reply === undefined ? undefined : JSON.parse(reply) as ModelReply;
      } catch (error) {
        signal.throwIfAborted();
        this.#warnOf(error, "Stored answers are not used.");
        return undefined;
      }
    },
    set: (key, reply) => void this.#gather().replies.set(key, JSON.stringify(reply)),
  };

  /**
   * One robot's experience as it is now, with all that is added to it. `task` names the task that a trial is part of,
   * by which δ is estimated. `add` throws once an earlier outcome has found no place on the disk.
   */
  async experienceOf(robot: string, task: () => string, signal = this.#signal): Promise<Experience> {
    this.#signal = signal;
    const known = experienceFrom(await this.#thread.call({ ...this.#timeout, signal }, "talliesOf", robot));
    return {
      tally: known.tally,
      tallies: known.tallies,
      add: ({ context, bands, outcome }) => {
        const time = new Date().toISOString().replace(/\.\d+/, "");
        known.add({ context, bands, outcome });
        this.#unsaved.push({ id: newId(), robot, task: task(), context, bands, outcome, time });
        this.#save();
        if (this.#failure) throw this.#failure;
      },
      notePrior: (context, affordance) => void this.#gather().priors.push({ robot, context, affordance }),
    };
  }

  /** Throws unless outcomes can be stored. Another's lock is no hindrance, since they queue, and only gives false. */
  async requireWritable(): Promise<boolean> {
    try {
      await this.#thread.call({ ...this.#timeout, lockSeconds: 0, signal: this.#signal }, "tryWrite");
      return true;
    } catch (error) {
      if (error instanceof StorageFault && error.problem.cause === "locked") return false;
      throw error;
    }
  }

  /** Reads the whole store, and throws if any of it is damaged. */
  checkIntegrity(): Promise<void> {
    return this.#thread.call(this.#timeout, "checkIntegrity");
  }

  trials({ robot, context }: Filter = {}): Promise<StoredRelease[]> {
    return this.#thread.call(this.#timeout, "trials", { robot, context });
  }

  /** One for each task in which a context was tried. */
  tallies({ robot, context }: Filter = {}): Promise<TaskTally[]> {
    return this.#thread.call(this.#timeout, "tallies", { robot, context });
  }

  priors({ robot, context }: Filter = {}): Promise<StoredPrior[]> {
    this.#storeAnswers();
    return this.#thread.call(this.#timeout, "priors", { robot, context });
  }

  /** Returns how many trials were forgotten. */
  forget({ robot, context }: Filter): Promise<number> {
    this.#storeAnswers();
    return this.#thread.call(this.#timeout, "forget", { robot, context });
  }

  /** Returns how many replies were forgotten. */
  forgetReplies(): Promise<number> {
    this.#storeAnswers();
    return this.#thread.call(this.#timeout, "forgetReplies");
  }

  /** After a stop it waits only for the queue's files. An outcome that is nowhere on the disk is told in full. */
  async [Symbol.asyncDispose](): Promise<void> {
    using _ = this.#thread;
    this.#storeAnswers();
    if (this.#failure) this.#save();
    await within(CLOSING_SECONDS, this.#saving).catch((error) =>
      this.#failure = storageFault(queueOf(this.path), error)
    );
    if (this.#unsaved.length > 0) {
      const outcomes = this.#unsaved.map(({ context, outcome }) => `${context}: ${outcome}`).join("; ");
      this.#warnOf(this.#failure, `These outcomes are not stored: ${outcomes}.`);
    }
    // While writes keep ending, the disk is only slow.
    while (this.#writes.size > 0 && !this.#signal?.aborted) {
      const ending = within(CLOSING_SECONDS, Promise.race(this.#writes), this.#signal);
      if (!await ending.then(() => true, () => false)) break;
    }
  }

  #gather(): Gathered {
    return this.#gathered ??= {
      replies: new Map(),
      priors: [],
      timer: setTimeout(() => this.#storeAnswers(), GATHERING_MS),
    };
  }

  #storeAnswers(): void {
    if (!this.#gathered) return;
    const { replies, priors, timer } = this.#gathered;
    this.#gathered = undefined;
    clearTimeout(timer);
    this.#inBackground(this.#thread.call(this.#timeout, "setAnswers", replies, priors), NOT_STORED);
  }

  #save(): void {
    this.#saving = this.#saving.then(async () => {
      try {
        for (; this.#unsaved[0]; this.#unsaved.shift()) await enqueue(this.path, this.#unsaved[0]);
        this.#failure = undefined;
      } catch (error) {
        this.#failure = storageFault(this.path, error);
      }
      this.#inBackground(this.#thread.call(this.#timeout, "drainQueue"), `Outcomes wait in ${queueOf(this.path)}.`);
    });
  }

  #inBackground(write: Promise<unknown>, consequence: string): void {
    const ended = write.then(() => {}, (error) => this.#warnOf(error, consequence))
      .finally(() => this.#writes.delete(ended));
    this.#writes.add(ended);
  }

  #warnOf(error: unknown, consequence: string): void {
    if (!(error instanceof StorageFault)) return;
    const message = `${consequence} ${error.message}`;
    if (!this.#warnings.has(message)) this.options.warn(message);
    this.#warnings.add(message);
  }
}

const NOT_STORED = "The model's answers are not stored.";
