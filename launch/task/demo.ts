import { existsSync } from "node:fs";
import { UnusableModel } from "../../agent/models/probe.ts";
import { openModel } from "../../agent/models/providers.ts";
import { InputError } from "../../intents/errors.ts";
import { child, type Source } from "../../intents/input/parse.ts";
import { defaultModel } from "../../system/home.ts";
import { print, printable, say } from "../../system/terminal.ts";
import { Waiters } from "../../system/waiters.ts";
import { storedName } from "../../telemetry/broadcast.ts";
import type { TaskFlags } from "../flags.ts";
import { hasTerminal } from "../prompt.ts";
import { listen } from "../service/http/server.ts";
import { openService } from "../service/open.ts";
import { DEMO_SCENES, type DemoName } from "../simulator/demo_scenes.ts";
import { demoSource } from "../simulator/scene_source.ts";
import { contractOf, finish, resultOfError } from "./ending.ts";
import { inputErrorSchema, resultSchema } from "./result_schema.ts";

/** How long a person at a terminal is given to open the page before the arm moves, in seconds. */
const HEAD_START = 10;

/** Runs one of the demo's scenes unasked, records it, and prints the path of the recording's page. */
export async function demo(chosen: DemoName | undefined, flags: TaskFlags): Promise<void> {
  // The household table is laid out for the built-in arm, and the tower for any.
  const scene = chosen ?? (flags.urdf === undefined ? "table" : "tower"), { camera } = DEMO_SCENES[scene];
  const name = storedName("demo"), page = `${name}.html`;
  const { model = await modelAtHand(), record = `${name}.mcap` } = flags;
  await show(demoSource(scene), { ...flags, ...camera && { camera }, model, record, yes: true }).catch((error) => {
    finish(contractOf({ ...resultOfError(error), seconds: performance.now() / 1000, planned: false }), flags);
  });
  // A stop may come before there is anything to record.
  if (!existsSync(record)) return;

  const { writeReport } = await import("../../telemetry/report/page.ts");
  await writeReport(record, page);
  // With --json, standard output holds the result alone.
  (flags.json ? say : print)(printable(`Report: ${page}`));
}

/** If somebody has opened the operator's page, it stays open for tasks of their own. */
async function show(scene: Source, flags: TaskFlags): Promise<void> {
  await using opened = await openService({ flags, demo: scene });
  await using server = listen(opened, { origins: flags.allowOrigin });
  const { service, table, stops } = opened;
  say(`Watch it at ${server.pageUrl}`, "bold");
  if (hasTerminal() && !flags.json && flags.speed !== "max") {
    say(`The arm starts when that page is open, or in ${HEAD_START} s.`, "dim");
    await new Waiters().until(() => table.isWatched, { seconds: HEAD_START, signal: stops.signal });
  }

  const task = await service.ended((await service.submit({ goal: child(scene, "goal").value })).id);
  const refusal = inputErrorSchema.safeParse(task).data;
  if (refusal) throw new InputError(refusal.reason, refusal);
  finish({ ...resultSchema.parse(task), seconds: performance.now() / 1000 }, flags);
  if (!table.wasWatched || flags.json || stops.signal.aborted) return;
  say("The page now takes tasks of your own. Ctrl-C ends the demo.", "bold");
  await stops.untilStopped();
}

/** The default model if Ollama has it, and otherwise "none". Only the demo falls back like this. */
async function modelAtHand(): Promise<string> {
  const model = defaultModel();
  try {
    await openModel(model, { skipPassedCheck: true });
    return model;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const missing = `Ollama does not serve ${model}; \`afford ollama\` gets it.`;
    say(`Planning without an LLM, since ${error instanceof UnusableModel ? error.message : missing}`, "yellow");
    return "none";
  }
}
