import type { Id } from "../../intents/scene.ts";
import type { SceneBelief } from "../../perception/tracking/belief.ts";
import type { Remembered } from "../../perception/tracking/contents.ts";
import { endTask, forgetContents, recall, recallLeftovers, vanishedFrom } from "../../perception/tracking/memory.ts";
import type { LastTable } from "../../perception/tracking/memory.ts";
import { type Checkpoints, lastTable, saveTable } from "./checkpoints.ts";

/** For how long after a person has emptied a container nobody is taken to have put anything into it. */
const STAYS_EMPTY_MS = 10 * 60_000;

/** Carries what is known of the table from task to task: by the note between connections, and by people's word. */
export class TableRecord {
  /** The table as an earlier connection left it, until it has been held against a view that the arm does not block. */
  #earlier: LastTable | undefined;
  /** When work that is not finished was last under way. A connection that does no work only hands it on. */
  #unfinishedAt: number | undefined;
  #workedAt: number | undefined;
  #isAtWork = false;
  /** A task has ended, and the table has not been seen since with the arm out of the way. */
  #isAfterTask = false;
  /** When a person last said of each container that it is empty. */
  readonly #emptiedAt = new Map<Id, number>();

  constructor(private readonly belief: SceneBelief, private readonly notes: Checkpoints) {
    const table = lastTable(notes, Date.now());
    this.#earlier = table.objects.length > 0 ? table : undefined;
    this.#unfinishedAt = table.unfinishedAt;
    this.#workedAt = table.workedAt;
    recallLeftovers(belief, table);
  }

  get earlier(): readonly Remembered[] {
    return this.#earlier?.objects ?? [];
  }

  /** From now until `endTask`, the table is noted as that of unfinished work. */
  beginWork(): void {
    this.#isAtWork = true;
  }

  /** `isFinished` is false if a stop or a fault cut it short. */
  endTask({ isFinished }: { isFinished: boolean }): void {
    endTask(this.belief, { isFinished: isFinished && this.#isAtWork });
    this.#isAfterTask = true;
    if (!this.#isAtWork) return;
    this.#isAtWork = false;
    this.belief.knownEmpty.clear();
    if (isFinished) this.#unfinishedAt = undefined;
    this.#save();
  }

  /** Takes a person's word that a container was empty at a time, in milliseconds since 1970. */
  emptied(container: Id, at: number): void {
    this.#emptiedAt.set(container, Math.max(at, this.#emptiedAt.get(container) ?? at));
  }

  async readEmptied(): Promise<void> {
    for (const [container, at] of await this.notes.whenEmptied?.() ?? []) this.emptied(container, at);
  }

  /** Adds to the last observation what that could not show, and notes the result. */
  complete({ isClear }: { isClear: boolean }): void {
    const { belief } = this;
    this.#earlier &&= recall(belief, this.#earlier);
    // After a task, what has vanished is forgotten, as a new connection would not know it.
    if (isClear && this.#isAfterTask) vanishedFrom(belief).forEach((id) => belief.gone.add(id));
    // If it went while the arm worked, nobody is likely to have taken it.
    if (isClear && this.#isAtWork) vanishedFrom(belief).forEach((id) => belief.change(id, {}, { mishap: "lost" }));
    if (isClear) [this.#earlier, this.#isAfterTask] = [undefined, false];
    // A person's word that it is empty holds until the arm works again. Only a recent one lets the arm reach into it.
    for (const [container, at] of this.#emptiedAt) {
      if (at <= (this.#workedAt ?? -Infinity)) continue;
      forgetContents(belief, container);
      belief.knownEmpty[Date.now() - at <= STAYS_EMPTY_MS ? "add" : "delete"](container);
    }
    if (this.#isAtWork) this.#unfinishedAt = this.#workedAt = Date.now();
    this.#save();
  }

  #save(): void {
    if (this.#earlier || !this.notes.tableCheckpoint) return;
    const { scene, leftovers } = this.belief,
      objects = [...scene.objects.filter(({ fixed }) => !fixed), ...leftovers.all];
    saveTable(this.notes, { objects, unfinishedAt: this.#unfinishedAt, workedAt: this.#workedAt });
  }
}
