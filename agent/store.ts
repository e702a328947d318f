import { existsSync } from "node:fs";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { Fault, InputError, messageOf } from "../intents/errors.ts";
import type { ModelReply } from "../intents/ports.ts";
import type { ReplyCache } from "./asker.ts";
import type { Experience, Tally, Trial } from "./experience.ts";

/** Raised, with a migration, whenever the tables change. */
export const STORE_VERSION = 1;

const TABLES = `
  CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS priors (
    robot TEXT NOT NULL, context TEXT NOT NULL, affordance REAL NOT NULL, PRIMARY KEY (robot, context)
  ) STRICT;
  CREATE TABLE IF NOT EXISTS trials (
    robot TEXT NOT NULL, task TEXT NOT NULL, context TEXT NOT NULL, bands TEXT NOT NULL, outcome TEXT NOT NULL,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
  ) STRICT;
  CREATE INDEX IF NOT EXISTS trials_by_context ON trials (robot, context, bands, outcome);
  PRAGMA user_version = ${STORE_VERSION};`;

/** How long to wait for another process's write, in milliseconds. */
const PATIENCE = 10_000;

const TALLY = "count(*) AS attempts, coalesce(sum(outcome = 'as intended'), 0) AS successes";
const MATCHING = "(?1 IS NULL OR instr(robot, ?1) > 0) AND (?2 IS NULL OR instr(context, ?2) > 0)";

/** Keeps the rows whose robot and context contain these texts. */
export interface Filter {
  readonly robot?: string | undefined;
  readonly context?: string | undefined;
}

export interface StoredTrial extends Trial {
  readonly robot: string;
  readonly task: string;
  /** ISO 8601. */
  readonly time: string;
}

export interface TaskTally extends Tally, Pick<StoredTrial, "robot" | "context" | "bands"> {}

export interface StoredPrior extends Pick<StoredTrial, "robot" | "context"> {
  readonly affordance: number;
}

/** Experience and validated model replies, in one SQLite file that several processes may use at once. */
export class Store implements Disposable {
  readonly #database: DatabaseSync;

  /** Creates the file if need be. One that is newer, or no store at all, is refused untouched. */
  constructor(readonly path: string) {
    const version = existsSync(path) ? versionOf(path) : 0;
    if (version > STORE_VERSION) {
      throw new InputError(
        `${path} has format version ${version}, and this afford reads up to ${STORE_VERSION}. ` +
          "Upgrade afford, or set AFFORD_HOME to another folder.",
      );
    }
    this.#database = this.#attempt(() => new DatabaseSync(path, { timeout: PATIENCE }));
    if (version < STORE_VERSION) this.#attempt(() => this.#database.exec(`BEGIN IMMEDIATE; ${TABLES} COMMIT;`));
  }

  readonly replies: ReplyCache = {
    get: (key) => {
      const [row] = this.#rows<{ reply: string }>("SELECT reply FROM replies WHERE key = ?", key);
      return row && JSON.parse(row.reply) as ModelReply;
    },
    set: (key, reply) => this.#write("INSERT OR REPLACE INTO replies VALUES (?, ?)", key, JSON.stringify(reply)),
  };

  /** One robot's experience. `task` names the task that a trial is part of, by which δ is estimated. */
  experienceOf(robot: string, task: () => string): Experience {
    const ofContext = `SELECT ${TALLY} FROM trials WHERE robot = ? AND context = ? AND bands = ?`;
    const insert = "INSERT INTO trials (robot, task, context, bands, outcome) VALUES (?, ?, ?, ?, ?)";
    return {
      tally: (context, bands) => this.#rows<Tally>(ofContext, robot, context, bands)[0]!,
      add: ({ context, bands, outcome }) => void this.#write(insert, robot, task(), context, bands, outcome),
      notePrior: (context, affordance) => {
        const sql =
          "INSERT INTO priors VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET affordance = ?3 WHERE affordance != ?3";
        this.#write(sql, robot, context, affordance);
      },
    };
  }

  trials(filter: Filter = {}): StoredTrial[] {
    return this.#rows(`SELECT * FROM trials WHERE ${MATCHING} ORDER BY rowid`, ...valuesOf(filter));
  }

  /** One for each task in which a context was tried. */
  tallies(filter: Filter = {}): TaskTally[] {
    const sql =
      `SELECT robot, context, bands, ${TALLY} FROM trials WHERE ${MATCHING} GROUP BY robot, context, bands, task`;
    return this.#rows(sql, ...valuesOf(filter));
  }

  priors(filter: Filter = {}): StoredPrior[] {
    return this.#rows(`SELECT * FROM priors WHERE ${MATCHING}`, ...valuesOf(filter));
  }

  /** Returns how many trials were forgotten. */
  forget(filter: Filter): number {
    this.#write(`DELETE FROM priors WHERE ${MATCHING}`, ...valuesOf(filter));
    return this.#write(`DELETE FROM trials WHERE ${MATCHING}`, ...valuesOf(filter));
  }

  /** Returns how many replies were forgotten. */
  forgetReplies(): number {
    return this.#write("DELETE FROM replies");
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #rows<T>(sql: string, ...values: SQLInputValue[]): T[] {
    return this.#attempt(() => this.#database.prepare(sql).all(...values).map((row) => ({ ...row }) as T));
  }

  #write(sql: string, ...values: SQLInputValue[]): number {
    return this.#attempt(() => Number(this.#database.prepare(sql).run(...values).changes));
  }

  #attempt<T>(work: () => T): T {
    try {
      return work();
    } catch (cause) {
      throw new Fault("storage_failed", `Could not use ${this.path}: ${messageOf(cause)}`, { cause });
    }
  }
}

const valuesOf = ({ robot, context }: Filter): SQLInputValue[] => [robot ?? null, context ?? null];

function versionOf(path: string): number {
  let database: DatabaseSync | undefined;
  try {
    // Not read-only: after a kill in mid-write, the first reader has the journal to roll back.
    database = new DatabaseSync(path, { timeout: PATIENCE });
    return Number(database.prepare("PRAGMA user_version").get()!.user_version);
  } catch (cause) {
    throw new InputError(
      `${path} cannot be read as afford's store: ${messageOf(cause)}. Move it away to start afresh.`,
      { cause },
    );
  } finally {
    database?.close();
  }
}
