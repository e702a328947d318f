/**
 * Each outcome is first written to a file of its own in a folder beside the store, which no lock on the database can
 * hold up. Whichever process next gets the lock moves it into the database.
 */
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { storageFault } from "../../../system/file_errors.ts";
import type { StoredRelease } from "../experience.ts";

export interface QueuedRelease extends StoredRelease {
  /** Its rowid in the database, so that it is counted once however often it is moved there. */
  readonly id: string;
}

export const queueOf = (store: string): string => `${store}-queue`;

const fileOf = (store: string, id: string): string => join(queueOf(store), `${id}.json`);

let lastId = 0n;

/** Rises with the time, and is random in its last 20 bits so that two processes do not take the same. */
export function newId(): string {
  const id = BigInt(Date.now()) << 20n | BigInt(crypto.getRandomValues(new Uint32Array(1))[0]! >>> 12);
  return String(lastId = id > lastId ? id : lastId + 1n);
}

export async function enqueue(store: string, trial: QueuedRelease): Promise<void> {
  const file = fileOf(store, trial.id);
  try {
    await Deno.mkdir(queueOf(store), { recursive: true });
    await Deno.writeTextFile(file, JSON.stringify(trial));
  } catch (error) {
    await Deno.remove(file).catch(() => {});
    throw storageFault(queueOf(store), error);
  }
}

/** A file that is still being written, or that another process has just taken, is passed over. */
export function readQueue(store: string): QueuedRelease[] {
  try {
    return [...Deno.readDirSync(queueOf(store))].filter(({ isFile }) => isFile).flatMap(({ name }) => {
      try {
        const trial: QueuedRelease = JSON.parse(Deno.readTextFileSync(join(queueOf(store), name)));
        return name === `${trial.id}.json` ? [trial] : [];
      } catch (error) {
        if (error instanceof SyntaxError || error instanceof Deno.errors.NotFound) return [];
        throw error;
      }
    });
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return [];
    throw storageFault(queueOf(store), error, "read");
  }
}

export function dequeue(store: string, { id }: QueuedRelease): void {
  try {
    Deno.removeSync(fileOf(store, id));
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw storageFault(queueOf(store), error);
  }
}

/** Throws unless a file can be added. */
export function tryQueue(store: string): void {
  const dir = queueOf(store);
  try {
    Deno.mkdirSync(dir, { recursive: true });
    const probe = Deno.makeTempFileSync({ dir });
    using _ = { [Symbol.dispose]: () => Deno.removeSync(probe) };
    Deno.writeTextFileSync(probe, " ");
  } catch (error) {
    throw storageFault(existsSync(dir) ? dir : dirname(store), error);
  }
}
