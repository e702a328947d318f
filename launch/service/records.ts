import { z } from "zod";
import { messageOf } from "../../intents/errors.ts";
import { refuseStorage, StorageFault } from "../../system/file_errors.ts";
import { homeFolder, readHomeFile, saveHomeFile } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import { cutShort } from "./progress.ts";
import { hasEnded, type TaskJson, taskSchema } from "./schemas.ts";

const fileSchema = z.object({ version: z.literal(1), order: z.int(), task: taskSchema });

/** The tasks of one service, oldest first. With a folder under `AFFORD_HOME`, each is a file there too. */
export class Records implements AsyncDisposable {
  readonly #tasks = new Map<string, { readonly order: number; readonly task: TaskJson }>();
  #count = 0;
  #written: Promise<unknown> = Promise.resolve();

  private constructor(private readonly folder: string | undefined) {}

  /** Tasks that an earlier process left unfinished are ended here, so that a restart never begins them. */
  static async open(folder: string | undefined): Promise<Records> {
    const records = new Records(folder);
    for (const entry of folder === undefined ? [] : readFolder(folder)) {
      records.#tasks.set(entry.task.id, entry);
      records.#count = entry.order + 1;
    }
    for (const task of records.all.filter((task) => !hasEnded(task))) {
      const endedAt = new Date().toISOString();
      await records.commit({ ...task, ...cutShort(task, "afford was cut off"), question: undefined, endedAt });
    }
    return records;
  }

  get all(): TaskJson[] {
    return [...this.#tasks.values().map(({ task }) => task)];
  }

  get(id: string): TaskJson | undefined {
    return this.#tasks.get(id)?.task;
  }

  /** Changes a record in memory alone. */
  set(task: TaskJson): void {
    this.#tasks.set(task.id, { order: this.#orderOf(task), task });
  }

  /** Changes a record once it is on the disk, so that nobody is told what a crash would undo. Throws a `Fault`. */
  async commit(task: TaskJson): Promise<void> {
    const order = this.#orderOf(task);
    await this.#write(task.id, JSON.stringify({ version: 1, order, task }));
    this.#tasks.set(task.id, { order, task });
    if (hasEnded(task)) this.#prune();
  }

  /** Writes a record as it stands, and does not wait for the disk. */
  save(id: string): void {
    this.#write(id, JSON.stringify({ version: 1, ...this.#tasks.get(id) })).catch(warn);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#written;
  }

  #orderOf({ id }: TaskJson): number {
    return this.#tasks.get(id)?.order ?? this.#count++;
  }

  #prune(): void {
    for (const { id } of this.all.filter(hasEnded).slice(0, -SERVICE_LIMITS.pastTasks)) {
      this.#tasks.delete(id);
      this.#write(id, undefined).catch(warn);
    }
  }

  /** One at a time, so that no older text replaces a newer. */
  async #write(id: string, text: string | undefined): Promise<void> {
    if (this.folder === undefined) return;
    const writing = this.#written.then(() => saveHomeFile(`${this.folder}/${id}.json`, text, { durable: true }));
    this.#written = writing.catch(() => {});
    await writing;
  }
}

export const warn = (error: unknown): void => say(messageOf(error), "yellow");

/** A record that cannot be read may hold the key of a task that ran, so it is never passed over. */
function readFolder(folder: string): z.infer<typeof fileSchema>[] {
  const path = homeFolder(folder);
  return [...Deno.readDirSync(path)].flatMap(({ name }) => {
    if (name.endsWith(".part")) Deno.removeSync(`${path}/${name}`);
    if (!name.endsWith(".json")) return [];
    const text = readHomeFile(`${folder}/${name}`) ?? "";
    try {
      return fileSchema.parse(JSON.parse(text));
    } catch {
      refuseStorage(new StorageFault({ path: `${path}/${name}`, cause: "damaged" }));
    }
  }).sort((a, b) => a.order - b.order);
}
