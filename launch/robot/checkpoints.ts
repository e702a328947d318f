import { z } from "zod";
import type { Profile } from "../../bridge/profile/profile.ts";
import { fromJson } from "../../bridge/rosbridge/protocol.ts";
import type { Checkpoint } from "../../bridge/state/checkpoints.ts";
import type { Id } from "../../intents/scene.ts";
import { refuseStorage, StorageFault } from "../../system/file_errors.ts";
import { loadHomeFile, robotFile, saveHomeFile } from "../../system/home.ts";
import { say } from "../../system/terminal.ts";

/** A note under `AFFORD_HOME`. It is read once and written in the background, so that no disk holds up a stop. */
export class CheckpointFile implements Checkpoint {
  #saved = Promise.resolve();
  #isWaiting = false;
  #hasWarned = false;
  /** Called when a text could not be saved. */
  onLost: (() => Promise<unknown>) | undefined;

  private constructor(private readonly name: string, private text: string | undefined, private writable: boolean) {}

  /** An unreadable file is an error for a driver, since the objects that it lists may be in the arm's way. */
  static async open(name: string, { writable }: { writable: boolean }): Promise<CheckpointFile> {
    const warn = ({ message }: Error) => void say(`What an earlier run left is unknown. ${message}`, "yellow");
    return new CheckpointFile(name, await loadHomeFile(name).catch(writable ? refuseStorage : warn), writable);
  }

  /** Resolves when all that was written so far is in the file, or has been given up with a warning. */
  get saved(): Promise<void> {
    return this.#saved;
  }

  read(): string | undefined {
    return this.text;
  }

  write(text: string | undefined): void {
    if (!this.writable) return;
    this.text = text;
    if (!this.#isWaiting) this.#saved = this.#saved.then(() => this.#save());
    this.#isWaiting = true;
  }

  async #save(): Promise<void> {
    this.#isWaiting = false;
    try {
      await saveHomeFile(this.name, this.text);
    } catch (error) {
      if (!(error instanceof StorageFault)) throw error;
      // A write that hangs may yet end, and would then undo a later one.
      if (error.problem.cause === "hung") this.writable = false;
      if (!this.#hasWarned) say(`The next run will not know what this one leaves. ${error.message}`, "yellow");
      this.#hasWarned = true;
      await this.onLost?.();
    }
  }
}

const emptiedSchema = z.array(z.tuple([z.string(), z.number()]));

/** A robot's notes under `AFFORD_HOME`. Only its driver may write them, since a watcher knows less of the table. */
export async function checkpointsOf(
  profile: Profile,
  access: { writable: boolean },
): Promise<{ handCheckpoint?: CheckpointFile; tableCheckpoint?: CheckpointFile }> {
  // A simulator that ends with this process leaves nothing to take note of.
  if (profile.identity !== undefined) return {};
  const noteIn = (folder: string) => CheckpointFile.open(robotFile(profile, folder), access);
  const handCheckpoint = await noteIn("holding"), tableCheckpoint = await noteIn("tables");
  // Only this note tells that an emptied container has been filled again. A full disk still lets a file be removed.
  tableCheckpoint.onLost = () => saveHomeFile(robotFile(profile, "emptied"), undefined).catch(() => {});
  return { handCheckpoint, tableCheckpoint };
}

/** When each container was last said to be empty. An unreadable file counts as never, which is the safe side. */
export async function whenEmptied(profile: Profile): Promise<Map<Id, number>> {
  return new Map(fromJson(emptiedSchema, await loadHomeFile(robotFile(profile, "emptied")).catch(() => undefined)));
}

/** It has a file of its own, so that a driver that is connected neither misses it nor writes over it. */
export async function noteEmptied(profile: Profile, containers: readonly Id[]): Promise<void> {
  const times = new Map([...await whenEmptied(profile), ...containers.map((id) => [id, Date.now()] as const)]);
  await saveHomeFile(robotFile(profile, "emptied"), JSON.stringify([...times]));
}
