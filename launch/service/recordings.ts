import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { AgentEvent } from "../../agent/events.ts";
import type { Telemetry } from "../../bridge/robot.ts";
import type { Fault } from "../../intents/errors.ts";
import { Broadcast } from "../../telemetry/broadcast.ts";
import type { Session } from "../task/session.ts";
import { warn } from "./records.ts";
import type { HealthJson, TaskJson } from "./schemas.ts";

/** One recording for each task, in a folder of their own. The oldest are removed to keep within a budget. */
export class Recordings {
  /** In bytes, by name, oldest first. */
  readonly #sizes: Map<string, number>;
  #broadcast: Broadcast | undefined;

  constructor(private readonly folder: string, private readonly budgetBytes: number) {
    const names = [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => name.endsWith(".mcap"));
    this.#sizes = new Map(names.sort().map((name) => [name, Deno.statSync(join(folder, name)).size]));
  }

  get usage(): NonNullable<HealthJson["recordings"]> {
    const { folder, budgetBytes } = this;
    return { folder, bytes: this.#sizes.values().reduce((sum, size) => sum + size, 0), budgetBytes };
  }

  /** Records until what it gives is disposed of. Throws an `InputError` if it cannot begin. */
  begin({ id, askedAt }: TaskJson, robot: Session["robot"], onLoss: (fault: Fault) => void) {
    const path = join(this.folder, `${askedAt.replaceAll(/[:.]/g, "-")}_${id}.mcap`), broadcast = new Broadcast(onLoss);
    broadcast.record(path);
    broadcast.attach(robot.identity, robot.arm);
    this.#broadcast = broadcast;
    return { path, [Symbol.asyncDispose]: () => this.#end(broadcast, path).catch(warn) };
  }

  emit(event: AgentEvent): void {
    this.#broadcast?.emit(event);
  }

  onTelemetry(telemetry: Telemetry): void {
    this.#broadcast?.onTelemetry(telemetry);
  }

  async #end(broadcast: Broadcast, path: string): Promise<void> {
    this.#broadcast = undefined;
    await broadcast.close();
    // One in which nothing happened is not kept.
    const file = await Deno.stat(path).catch(() => undefined);
    if (file) this.#sizes.set(basename(path), file.size);
    let excess = this.usage.bytes - this.budgetBytes;
    // The newest stays whatever its size, since it may be wanted to explain what has just happened.
    for (const [name, size] of [...this.#sizes].slice(0, -1)) {
      if (excess <= 0) return;
      await rm(join(this.folder, name), { force: true });
      this.#sizes.delete(name);
      excess -= size;
    }
  }
}
