import { Agent } from "../../agent/agent.ts";
import { loadMethod } from "../../agent/methods/mod.ts";
import { openModel } from "../../agent/models/providers.ts";
import type { AgentOptions } from "../../agent/options.ts";
import { InputError, Stopped } from "../../intents/errors.ts";
import { NO_INTENTS, readIntents } from "../../intents/input/intents_file.ts";
import type { Source } from "../../intents/input/parse.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { readText } from "../../system/files.ts";
import { defaultModel } from "../../system/home.ts";
import type { StopSignals } from "../../system/signals.ts";
import { warnOfBlockedView } from "../../system/terminal.ts";
import { showProgress } from "../../telemetry/progress.ts";
import { memoryOf, openStore } from "../experience/stored.ts";
import type { TaskFlags } from "../flags.ts";
import { askYesOrNo, hasTerminal, mayMove } from "../prompt.ts";
import { openRobot } from "./robot.ts";
import { openViewers } from "./viewers.ts";

export interface SessionOptions {
  readonly flags: TaskFlags;
  /** False for `plan`. */
  readonly moves: boolean;
  readonly sceneFile: Source | undefined;
  /** Someone is there to watch. */
  readonly interactive: boolean;
  readonly stops: StopSignals;
  /** Is shown a scene file's table before a model is looked for, so that it can refuse bad input first. */
  readonly inspect?: ((scene: Scene) => unknown) | undefined;
}

/** An agent as the command line's flags describe it, with all that was started for it. */
export interface Session extends AsyncDisposable {
  readonly agent: Agent;
  /** Aborts on a stop from anywhere, and on a lost recording. A link that drops is mended by the next task. */
  readonly ended: AbortSignal;
}

export async function openSession(
  { flags, moves, sceneFile, interactive, stops, inspect }: SessionOptions,
): Promise<Session> {
  const method = await loadMethod(flags.method);
  const { sentences, rules } = flags.intents === undefined
    ? NO_INTENTS
    : readIntents(await readText(flags.intents), flags.intents);

  await using opened = new AsyncDisposableStack();
  const store = opened.use(openStore(stops.signal));
  const viewers = opened.use(await openViewers({ flags, interactive, moves, stop: (by) => stops.stop(by) }));
  const { onTelemetry } = viewers;
  const cell = { flags, moves, sceneFile, rules, inspect, onTelemetry, signal: stops.signal };
  const robot = await openRobot(cell, opened);
  if (!moves) warnOfBlockedView(robot);

  const stopped = new AbortController(), signal = AbortSignal.any([stops.signal, viewers.unrecorded]);
  const ended = AbortSignal.any([signal, stopped.signal]);
  const heedStop = () => void (robot.halted?.reason instanceof Stopped && stopped.abort(robot.halted.reason));
  // Each connection has a signal of its own.
  const watchConnection = () => heedStop() ?? robot.halted?.addEventListener("abort", heedStop);
  watchConnection();

  const memory = await memoryOf(store, robot, { signal: ended, readOnly: !moves });
  const model = await chosenModel(flags.model, sentences, ended);
  if (model && flags.robot !== undefined) (await import("../lab/model_fitness.ts")).refuseUnfitModel(model.identity);
  await viewers.attach(robot);

  const { seed, yes = false } = flags,
    approver: Pick<AgentOptions, "approve" | "ask"> = {
      approve: (_, identity, signal) => mayMove(identity, stops, signal),
      ask: ({ words }, signal) => askYesOrNo(`${words} [y/n, or Enter if you do not know] `, stops, signal),
    };
  const agent = new Agent({
    robot,
    model,
    method,
    intents: sentences,
    memory,
    seed,
    yes,
    signal,
    ...hasTerminal() && approver,
  });
  for (const listener of [showProgress(), viewers.emit]) agent.subscribe(listener);
  agent.subscribe(({ type }) => type === "ended" && watchConnection());
  const kept = opened.move();
  return { agent, ended, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

async function chosenModel(
  name: string | undefined,
  sentences: readonly string[],
  signal: AbortSignal,
): Promise<LanguageModel | undefined> {
  if (name === "none") {
    if (sentences.length === 0) return undefined;
    throw new InputError("Only a language model can apply intents that are sentences. Name a model, or keep to rules.");
  }
  return await openModel(name ?? defaultModel(), { skipPassedCheck: true, signal });
}
