import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { messageOf } from "../../../intents/errors.ts";
import { type StorageCause, StorageFault, storageFault } from "../../../system/file_errors.ts";

/** Raised, with a migration, whenever the tables change. */
export const STORE_VERSION = 1;

const TABLES = [
  "CREATE TABLE IF NOT EXISTS replies (key TEXT PRIMARY KEY, reply TEXT NOT NULL) STRICT",
  `CREATE TABLE IF NOT EXISTS priors (
    robot TEXT NOT NULL, context TEXT NOT NULL, affordance REAL NOT NULL, PRIMARY KEY (robot, context)
  ) STRICT`,
  `CREATE TABLE IF NOT EXISTS trials (
    robot TEXT NOT NULL, task TEXT NOT NULL, context TEXT NOT NULL, bands TEXT NOT NULL, outcome TEXT NOT NULL,
    time TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))
  ) STRICT`,
  "CREATE INDEX IF NOT EXISTS trials_by_context ON trials (robot, context, bands, outcome)",
  `PRAGMA user_version = ${STORE_VERSION}`,
];

/** By SQLite's primary result code. Its general error, 1, is what a missing table or column gives. */
const SQLITE_CAUSES = new Map<number, StorageCause>([
  [1, "damaged"],
  [5, "locked"],
  [6, "locked"],
  [8, "read_only"],
  [11, "damaged"],
  [13, "full"],
  [26, "damaged"],
]);

/** Every statement is prepared, since an error from `exec` has no result code. */
class Connection implements Disposable {
  readonly #database: DatabaseSync;

  constructor(path: string) {
    // Never read-only: after a kill in mid-write, the first reader has the journal to roll back.
    this.#database = new DatabaseSync(path);
  }

  rows<T>(sql: string, ...values: SQLInputValue[]): T[] {
    return this.#database.prepare(sql).all(...values).map((row) => ({ ...row }) as T);
  }

  /** Returns how many rows were changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number(this.#database.prepare(sql).run(...values).changes);
  }

  /** A transaction that was not committed is rolled back. */
  [Symbol.dispose](): void {
    this.#database.close();
  }
}

/** Reads a store. One that has no file or no tables yet reads as empty, and is left so. */
export function reading<T>(path: string, read: (connection: Connection) => T): T {
  return diagnosed(path, "read", () => {
    using stored = isThere(path) ? new Connection(path) : undefined;
    if (stored && versionOf(path, stored) > 0) return read(stored);
    using empty = new Connection(":memory:");
    for (const sql of TABLES) empty.run(sql);
    return read(empty);
  });
}

/** Changes a store in one transaction, and creates it if need be. A lock is a fault at once, and is not waited for. */
export function writing<T>(path: string, write: (connection: Connection) => T, end = "COMMIT"): T {
  return diagnosed(path, "write", () => {
    if (!isThere(path)) inFolderOf(path, (folder) => Deno.mkdirSync(folder, { recursive: true }));
    using connection = new Connection(path);
    connection.run("BEGIN IMMEDIATE");
    if (versionOf(path, connection) === 0) TABLES.forEach((sql) => connection.run(sql));
    const result = write(connection);
    connection.run(end);
    return result;
  });
}

function isThere(path: string): boolean {
  try {
    if (Deno.statSync(path).isFile) return true;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw storageFault(path, error, "read");
  }
  throw new StorageFault({ path, cause: "not_a_file" });
}

function versionOf(path: string, connection: Connection): number {
  const version = connection.rows<{ user_version: number }>("PRAGMA user_version")[0]!.user_version;
  if (version <= STORE_VERSION) return version;
  const detail = `it has format version ${version}, and this one reads up to ${STORE_VERSION}`;
  throw new StorageFault({ path, cause: "newer", detail });
}

function diagnosed<T>(path: string, access: "read" | "write", work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, errcode = 0 } = error as { code?: string; errcode?: number };
    if (code !== "ERR_SQLITE_ERROR") throw error;
    const cause = SQLITE_CAUSES.get(errcode & 0xff) ?? "other";
    if (cause === "read_only" || cause === "other") askSystem(path, access);
    const isObscure = cause === "damaged" || cause === "other";
    throw new StorageFault({ path, cause, ...isObscure && { detail: messageOf(error) } });
  }
}

/** SQLite does not say whether the file or its folder refused, nor why. Throws what the system says of each. */
function askSystem(path: string, access: "read" | "write"): void {
  for (const tried of isThere(path) ? ["read", access] as const : []) {
    try {
      Deno.openSync(path, { [tried]: true }).close();
    } catch (error) {
      throw storageFault(path, error, tried);
    }
  }
  inFolderOf(path, (dir) => Deno.removeSync(Deno.makeTempFileSync({ dir })));
}

function inFolderOf(path: string, work: (folder: string) => void): void {
  try {
    work(dirname(path));
  } catch (error) {
    throw storageFault(dirname(path), error);
  }
}
