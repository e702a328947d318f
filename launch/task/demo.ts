import { existsSync } from "node:fs";
import { openModel } from "../../agent/models/providers.ts";
import { InputError } from "../../intents/errors.ts";
import { defaultModel } from "../../system/home.ts";
import { print, printable, say } from "../../system/terminal.ts";
import { storedName } from "../../telemetry/broadcast.ts";
import type { TaskFlags } from "../flags.ts";
import { DEMO_SCENE } from "../simulator/demo_scene.ts";
import { runTask } from "./run_task.ts";

/** Runs the demo's scene unasked, records it, and prints the path of the recording's page. */
export async function demo(flags: TaskFlags): Promise<void> {
  const name = storedName("demo"), page = `${name}.html`;
  const { model = await modelAtHand(), record = `${name}.mcap` } = flags;
  await runTask({ flags: { ...flags, model, record, yes: true }, moves: true, demo: DEMO_SCENE });
  // A stop may come before there is anything to record.
  if (!existsSync(record)) return;

  const { writeReport } = await import("../../telemetry/report/page.ts");
  await writeReport(record, page);
  // With --json, standard output holds the result alone.
  (flags.json ? say : print)(printable(`Report: ${page}`));
}

/** The default model if Ollama has it, and otherwise "none". Only the demo falls back like this. */
async function modelAtHand(): Promise<string> {
  const { UnusableModel } = await import("../../agent/models/ollama/probe.ts");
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
