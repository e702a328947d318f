/** All that is asked of the SQLite file. Each call blocks its thread, so only the store's worker makes them. */
import { StorageFault } from "../../../system/file_errors.ts";
import type { StoredRelease, Tally } from "../experience.ts";
import { reading, STORE_VERSION, writing } from "./connection.ts";
import { dequeue, readQueue, tryQueue } from "./queue.ts";

/** Keeps the rows whose robot and context contain these texts. */
export interface Filter {
  readonly robot?: string | undefined;
  readonly context?: string | undefined;
}

export interface TaskTally extends Tally, Pick<StoredRelease, "robot" | "context" | "bands"> {}

export interface StoredPrior extends Pick<StoredRelease, "robot" | "context"> {
  readonly affordance: number;
}

const COLUMNS = "robot, task, context, bands, outcome, time";
const TALLY = "count(*) AS attempts, sum(outcome = 'as intended') AS successes";
const MATCHING = "(?1 IS NULL OR instr(robot, ?1) > 0) AND (?2 IS NULL OR instr(context, ?2) > 0)";

/** The trials of a queue, given as JSON in a parameter, that are not in the table yet. */
const queuedIn = (parameter: string): string =>
  `(SELECT CAST(value ->> 'id' AS INTEGER) AS id, ${COLUMNS.replaceAll(/\w+/g, "value ->> '$&' AS $&")}
    FROM json_each(${parameter}) WHERE NOT EXISTS (SELECT 1 FROM trials WHERE rowid = CAST(value ->> 'id' AS INTEGER)))`;

const ALL_TRIALS = `(SELECT rowid AS id, ${COLUMNS} FROM trials UNION ALL SELECT * FROM ${queuedIn("?3")})`;

const valuesOf = ({ robot, context }: Filter) => [robot ?? null, context ?? null];

/** The queue is read first: a trial that leaves it meanwhile is then in the table. */
function withQueue<T>(path: string, sql: string, ...values: (string | null)[]): T[] {
  const queue = JSON.stringify(readQueue(path));
  return reading(path, (connection) => connection.rows<T>(sql, ...values, queue));
}

export const DATABASE = {
  /** A context may come twice, and its tallies are then to be added. */
  talliesOf(path: string, robot: string): Omit<TaskTally, "robot">[] {
    const from = (table: string) => `SELECT context, bands, ${TALLY} FROM ${table} WHERE robot = ?1 GROUP BY 1, 2`;
    return withQueue(path, `${from("trials")} UNION ALL ${from(queuedIn("?2"))}`, robot);
  },

  trials: (path: string, filter: Filter): StoredRelease[] =>
    withQueue(path, `SELECT ${COLUMNS} FROM ${ALL_TRIALS} WHERE ${MATCHING} ORDER BY id`, ...valuesOf(filter)),

  tallies: (path: string, filter: Filter): TaskTally[] =>
    withQueue(
      path,
      `SELECT robot, context, bands, ${TALLY} FROM ${ALL_TRIALS} WHERE ${MATCHING} GROUP BY 1, 2, 3, task`,
      ...valuesOf(filter),
    ),

  priors: (path: string, filter: Filter): StoredPrior[] =>
    reading(path, (connection) => connection.rows(`SELECT * FROM priors WHERE ${MATCHING}`, ...valuesOf(filter))),

  reply: (path: string, key: string): string | undefined =>
    reading(path, (connection) => connection.rows<{ reply: string }>("SELECT reply FROM replies WHERE key = ?", key))[0]
      ?.reply,

  setAnswers(path: string, replies: ReadonlyMap<string, string>, priors: readonly StoredPrior[]): void {
    const setPrior =
      "INSERT INTO priors VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET affordance = ?3 WHERE affordance != ?3";
    writing(path, (connection) => {
      for (const [key, reply] of replies) connection.run("INSERT OR REPLACE INTO replies VALUES (?, ?)", key, reply);
      for (const { robot, context, affordance } of priors) connection.run(setPrior, robot, context, affordance);
    });
  },

  /** Creates the store if need be, and moves the queue into it. The queue is read under the lock, for `forget`. */
  drainQueue(path: string): void {
    const moved = writing(path, (connection) => {
      const queue = readQueue(path);
      connection.run(`INSERT INTO trials (rowid, ${COLUMNS}) SELECT * FROM ${queuedIn("?")}`, JSON.stringify(queue));
      return queue;
    });
    for (const trial of moved) dequeue(path, trial);
  },

  forget(path: string, filter: Filter): number {
    DATABASE.drainQueue(path);
    return writing(path, (connection) => {
      connection.run(`DELETE FROM priors WHERE ${MATCHING}`, ...valuesOf(filter));
      return connection.run(`DELETE FROM trials WHERE ${MATCHING}`, ...valuesOf(filter));
    });
  },

  forgetReplies: (path: string): number => writing(path, (connection) => connection.run("DELETE FROM replies")),

  /** Begins a write and takes it back, which a reader does not hinder. */
  tryWrite(path: string): void {
    tryQueue(path);
    writing(path, (connection) => connection.run(`PRAGMA user_version = ${STORE_VERSION}`), "ROLLBACK");
  },

  /** Reads every page and every table. */
  checkIntegrity(path: string): void {
    const [{ integrity_check: detail = "" } = {}] = reading(path, (connection) => {
      connection.rows("SELECT key, reply, affordance FROM replies, priors LIMIT 0");
      connection.rows(`SELECT ${COLUMNS} FROM trials LIMIT 0`);
      return connection.rows<{ integrity_check?: string }>("PRAGMA integrity_check(1)");
    });
    if (detail !== "ok") throw new StorageFault({ path, cause: "damaged", detail: detail.split("\n").at(-1)! });
  },
};
