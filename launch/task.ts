import { act } from "../agent/act.ts";
import { Asker } from "../agent/asker.ts";
import { emptyExperience } from "../agent/experience.ts";
import { preview } from "../agent/preview.ts";
import { Fault, InputError, Stopped } from "../intents/errors.ts";
import { readGoal } from "../intents/goal_reader.ts";
import { Guard } from "../intents/guard.ts";
import { type Intents, NO_INTENTS, readIntents } from "../intents/intents_file.ts";
import { child, readYaml, type Source } from "../intents/parse.ts";
import type { LanguageModel } from "../intents/ports.ts";
import { seeded } from "../intents/random.ts";
import { finish } from "./ending.ts";
import { readYamlFile } from "./files.ts";
import type { TaskFlags } from "./flags.ts";
import { defaultModel } from "./home.ts";
import { methodNamed } from "./methods.ts";
import { approvalAtTerminal } from "./prompt.ts";
import { StopSignals } from "./signals.ts";
import { setOut } from "./tabletop.ts";
import { showProgress } from "./terminal.ts";
import { openProfile, openSimulated, openStill, type Workcell } from "./workcell.ts";

export interface Task {
  readonly flags: TaskFlags;
  /** False for `plan`. */
  readonly moves: boolean;
  /** Stands in for `--scene`. */
  readonly scene?: Source;
}

/** Carries out `run`, `plan` or `demo`, and prints how it ended. */
export async function perform(task: Task): Promise<void> {
  const { flags, moves } = task;
  using stops = new StopSignals();
  const method = methodNamed(flags.method);
  const intents = flags.intents === undefined ? NO_INTENTS : readIntents(await readYamlFile(flags.intents));
  const sceneFile = flags.scene === undefined ? task.scene : await readYamlFile(flags.scene);
  const emit = showProgress();
  let asker: Asker | undefined;

  const result = await (async () => {
    await using cell = await openWorkcell(task, sceneFile, intents, stops.signal);
    const { robot } = cell, signal = AbortSignal.any([stops.signal, cell.halted]);
    const goal = readGoal(goalSource(flags, sceneFile), await robot.observe(signal));
    const model = await openModel(flags.model, intents, signal);
    asker = model && new Asker(model, { emit });
    const guard = new Guard(cell.rules, robot.reach), { sentences } = intents;
    const planner = method({
      asker,
      sentences,
      experience: emptyExperience(),
      guard,
      rng: seeded(flags.seed, "search"),
    });
    const parts = { robot, planner, guard, emit, signal };
    if (!moves) return await preview(goal, parts);
    return await act(goal, {
      ...parts,
      ...approvalAtTerminal(stops),
      yes: flags.yes ?? false,
      hasIntents: sentences.length > 0,
    });
  })().catch((error) => {
    if (!(error instanceof Fault || error instanceof Stopped)) throw error;
    const status = error instanceof Fault ? "failed" : "stopped";
    return { status, reason: error.message, steps: [], guardRefusals: 0, scene: undefined } as const;
  });
  finish({ ...result, llmCalls: asker?.calls ?? 0, seconds: performance.now() / 1000, planned: !moves }, flags);
}

async function openWorkcell(
  task: Task,
  sceneFile: Source | undefined,
  { rules }: Intents,
  signal: AbortSignal,
): Promise<Workcell> {
  const { flags: { robot, seed, speed }, moves } = task;
  if (robot !== undefined) return await openProfile(robot, { signal, rules, watchOnly: !moves });
  if (!sceneFile) {
    throw new InputError("Say where to work: --scene FILE for the built-in simulator, or --robot PROFILE.");
  }
  const tabletop = setOut(sceneFile, { seed, rules });
  return moves ? await openSimulated(tabletop, { speed, seed, signal }) : openStill(tabletop, signal);
}

function goalSource({ goal }: TaskFlags, sceneFile: Source | undefined): Source {
  const source = goal === undefined ? sceneFile && child(sceneFile, "goal") : readYaml(goal, "--goal");
  if (source?.value !== undefined) return source;
  throw new InputError('There is no goal. Give one as --goal "stack: [a, b]", or under "goal" in the scene file.');
}

async function openModel(
  name: string | undefined,
  { sentences }: Intents,
  signal: AbortSignal,
): Promise<LanguageModel | undefined> {
  if (name === "none") {
    if (sentences.length === 0) return undefined;
    throw new InputError("Only a language model can apply intents that are sentences. Name a model, or keep to rules.");
  }
  const { connectOllama } = await import("../agent/ollama.ts");
  return await connectOllama({ model: name ?? defaultModel(), signal });
}
