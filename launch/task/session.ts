import { act, endingOn } from "../../agent/act.ts";
import { lookFromHome } from "../../agent/approval.ts";
import type { Question } from "../../agent/confirmation.ts";
import type { Emit, Result, StepInWords } from "../../agent/events.ts";
import { methodNamed } from "../../agent/methods/mod.ts";
import { ModelClient } from "../../agent/models/client.ts";
import { openModel } from "../../agent/models/providers.ts";
import { preview } from "../../agent/preview.ts";
import { InputError } from "../../intents/errors.ts";
import type { Goal } from "../../intents/goals/goal.ts";
import { Guard } from "../../intents/guard.ts";
import { NO_INTENTS, readIntents } from "../../intents/input/intents_file.ts";
import type { Source } from "../../intents/input/parse.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import { seeded } from "../../intents/random.ts";
import type { Scene } from "../../intents/scene.ts";
import { refuseStorage } from "../../system/file_errors.ts";
import { readText } from "../../system/files.ts";
import { defaultModel } from "../../system/home.ts";
import type { StopSignals } from "../../system/signals.ts";
import { warnOfBlockedView } from "../../system/terminal.ts";
import { showProgress } from "../../telemetry/progress.ts";
import { digestOf, openStore, ownerOf } from "../experience/stored.ts";
import type { TaskFlags } from "../flags.ts";
import { askYesOrNo, hasTerminal, mayMove } from "../prompt.ts";
import { openViewers } from "./viewers.ts";
import { openWorkcell } from "./workcell.ts";

export interface SessionOptions {
  readonly flags: TaskFlags;
  /** False for `plan`. */
  readonly moves: boolean;
  readonly sceneFile: Source | undefined;
  /** Someone is there to watch. */
  readonly interactive: boolean;
  readonly stops: StopSignals;
  /**
   * Is shown the first scene before a model is looked for, so that it can refuse bad input first.
   * If the arm is in the camera's way, that is put off until `clearView`.
   */
  readonly inspect?: (scene: Scene) => void;
}

/** A robot, a model and a method, wired together for any number of goals in turn. */
export interface Session extends AsyncDisposable {
  /** Undefined under `--model none`. */
  readonly llm: ModelClient | undefined;
  readonly stops: StopSignals;
  /** Aborts on a stop from anywhere, on a fault of the link, and on a lost recording. */
  readonly signal: AbortSignal;
  /** Takes the arm home, with approval, if it hides the table. Gives the task's ending if that was not done. */
  clearView(): Promise<Result | undefined>;
  observe(): Promise<Scene>;
  /** Tells the terminal, viewers and recordings. */
  readonly emit: Emit;
  /** Adds a consumer of all events from now on. */
  listen(consumer: Emit): void;
  /** Reaches a goal or, for `plan`, finds how. */
  carryOut(goal: Goal | ((first: Scene) => Goal)): Promise<Result<StepInWords>>;
}

export async function openSession(options: SessionOptions): Promise<Session> {
  const { flags, moves, sceneFile, interactive, stops, inspect } = options;
  const method = methodNamed(flags.method);
  const { sentences, rules } = flags.intents === undefined
    ? NO_INTENTS
    : readIntents(await readText(flags.intents), flags.intents);

  await using opened = new AsyncDisposableStack();
  const store = opened.use(openStore(stops.signal));
  const viewers = opened.use(await openViewers({ flags, interactive, moves, stop: (by) => stops.stop(by) }));
  const { onTelemetry } = viewers;
  const cell = opened.use(await openWorkcell({ flags, moves, sceneFile, rules, onTelemetry, signal: stops.signal }));
  const { robot, arm } = cell;
  const signal = AbortSignal.any([stops.signal, robot.halted ?? stops.signal, viewers.unrecorded]);
  const first = await robot.observe(signal), isHidden = moves && robot.blocksView?.();
  if (!moves) warnOfBlockedView(robot);
  if (!isHidden) inspect?.(first);
  // Experience names the task that each attempt was part of.
  let task = "";
  const experience = await store.experienceOf(ownerOf(robot.identity, cell.build), () => task, signal)
    .catch(refuseStorage);
  if (moves) await store.requireWritable().catch(refuseStorage);
  const model = await chosenModel(flags.model, sentences, signal);
  if (model && flags.robot !== undefined) (await import("../lab/model_fitness.ts")).refuseUnfitModel(model.identity);
  await viewers.attach({ identity: robot.identity, arm });

  const consumers: Emit[] = [
    showProgress(),
    viewers.emit,
    (event) => event.type === "started" && (task = digestOf([event.words, flags.seed])),
  ];
  const emit: Emit = (event) => consumers.forEach((consume) => consume(event));
  const llm = model && new ModelClient(model, { cache: store.replies, emit });
  const guard = new Guard(robot.rules ?? {}, robot.reach);
  const planner = method({ llm, sentences, experience, guard, rng: seeded(flags.seed, "search") });
  const parts = { robot, planner, guard, emit, signal };
  const approval = {
    ...hasTerminal() && {
      approve: () => mayMove(robot.identity, stops, signal),
      ask: ({ words }: Question) => askYesOrNo(`${words} [y/n, or Enter if you do not know] `, stops, signal),
    },
    yes: flags.yes ?? false,
    hasIntents: sentences.length > 0,
  };

  async function goHomeAndInspect() {
    const reason = await lookFromHome({ ...parts, ...approval });
    if (reason !== undefined) return { status: "declined", reason } as const;
    inspect?.(await robot.observe(signal));
  }

  async function clearView() {
    const ending = isHidden ? await goHomeAndInspect().catch((error) => endingOn(error, parts)) : undefined;
    const result = ending && { ...ending, steps: [], guardRefusals: 0, scene: first };
    if (result) emit({ type: "ended", result });
    return result;
  }

  const kept = opened.move();
  return {
    llm,
    stops,
    signal,
    clearView,
    observe: () => robot.observe(signal),
    emit,
    listen: (consumer) => void consumers.push(consumer),
    carryOut: (goal) => moves ? act(goal, { ...parts, ...approval }) : preview(goal, parts),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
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
