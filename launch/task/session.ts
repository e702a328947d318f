import { Agent } from "../../agent/agent.ts";
import { loadMethod } from "../../agent/methods/mod.ts";
import type { ModelOptions } from "../../agent/models/provider.ts";
import { openModel } from "../../agent/models/providers.ts";
import type { AgentOptions } from "../../agent/options.ts";
import type { Arm } from "../../arm/arm.ts";
import type { ConnectOptions, Telemetry } from "../../bridge/robot.ts";
import { InputError, Stopped } from "../../intents/errors.ts";
import { NO_INTENTS, readIntents } from "../../intents/input/intents_file.ts";
import type { Source } from "../../intents/input/parse.ts";
import { labSkillsOf } from "../../intents/input/skills_file.ts";
import type { ModelIdentity, Robot } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { stillRobot } from "../../intents/still_robot.ts";
import { armOf } from "../../sim/chosen_arm.ts";
import { asFirstSeen } from "../../sim/devices/engine.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { readText } from "../../system/files.ts";
import { defaultModel } from "../../system/home.ts";
import type { StopSignals } from "../../system/signals.ts";
import { warnOfBlockedView } from "../../system/terminal.ts";
import { showProgress } from "../../telemetry/progress.ts";
import { memoryOf, openStore } from "../experience/stored.ts";
import type { TaskFlags } from "../flags.ts";
import { hasTerminal } from "../prompt.ts";
import { hasPictures } from "../robot/names.ts";
import { loadSkills } from "../robot/skills.ts";
import { personAtTerminal } from "./person.ts";
import { openViewers } from "./viewers.ts";
import { chosenVisionModel } from "./vision_model.ts";

export interface SessionOptions {
  readonly flags: TaskFlags;
  /** False for `plan`. */
  readonly moves: boolean;
  readonly sceneFile: Source | undefined;
  /** Someone is there to watch. */
  readonly interactive: boolean;
  readonly stops: StopSignals;
  /** Called with a scene file's table before the model is opened, so that bad input is refused first. */
  readonly inspect?: ((scene: Scene) => unknown) | undefined;
  readonly host?: Host;
}

/** A program that runs the session for a person who is not at its terminal. */
export interface Host {
  readonly person: Pick<AgentOptions, "approve" | "ask" | "identify">;
  /** It records each task itself. */
  readonly records: boolean;
  onTelemetry(telemetry: Telemetry): void;
  /** Takes a viewer's stop, which would otherwise end the session. */
  stop(by: string): void;
}

/** An agent as the command line's flags describe it, with all that was started for it. */
export interface Session extends AsyncDisposable {
  readonly agent: Agent;
  readonly robot: Robot & { readonly arm: Arm };
  readonly model: ModelIdentity | undefined;
  /** Aborts on a stop from anywhere, and on a lost recording. A link that drops is mended by the next task. */
  readonly ended: AbortSignal;
  /** The table as it really is, if it is the built-in simulator's. */
  readonly truth: (() => Scene) | undefined;
}

export async function openSession(options: SessionOptions): Promise<Session> {
  const { flags, moves, interactive, stops, host } = options;
  const method = await loadMethod(flags.method);
  const { sentences: intents, rules } = flags.intents === undefined
    ? NO_INTENTS
    : readIntents(await readText(flags.intents), flags.intents);

  await using opened = new AsyncDisposableStack();
  const store = opened.use(openStore(stops.signal));
  const viewers = opened.use(await openViewers(flags, host ?? stops, { interactive, moves: moves && !host?.records }));
  const onTelemetry = (telemetry: Telemetry) => {
    viewers.onTelemetry(telemetry);
    host?.onTelemetry(telemetry);
  };
  const connection = { rules, onTelemetry, signal: stops.signal };
  const { robot, truth, isPictured = flags.camera === "rgbd" } = await openRobot(options, connection, opened);
  if (!moves) warnOfBlockedView(robot);

  const stopped = new AbortController(), signal = AbortSignal.any([stops.signal, viewers.unrecorded]);
  const ended = AbortSignal.any([signal, stopped.signal]);
  const heedStop = () => {
    if (robot.halted?.reason instanceof Stopped) stopped.abort(robot.halted.reason);
  };
  // Each connection has a signal of its own.
  const watchConnection = () => {
    heedStop();
    robot.halted?.addEventListener("abort", heedStop);
  };
  watchConnection();

  const stored = await memoryOf(store, robot, { signal: ended, readOnly: !moves });
  // The objects of a scene file end with this process, and so do their names.
  const memory = flags.robot === undefined ? { ...stored, names: undefined } : stored;
  const model = await chosenModel(flags.model, intents, { signal: ended, textOnly: !isPictured });
  const visionModel = await chosenVisionModel(flags, isPictured, ended);
  if (model && flags.robot !== undefined) (await import("../lab/model_fitness.ts")).refuseUnfitModel(model.identity);
  await viewers.attach(robot);

  const { seed, yes = false } = flags;
  // A scene file's simulator has a new address in each run.
  const shownAs = flags.robot === undefined ? { ...robot.identity, url: "" } : robot.identity;
  const person = host?.person ?? (hasTerminal() ? personAtTerminal(shownAs, stops) : {});
  const agent = new Agent({ robot, model, visionModel, method, intents, memory, seed, yes, signal, ...person });
  for (const listener of [showProgress(), viewers.emit]) agent.subscribe(listener);
  agent.subscribe(({ type }) => type === "ended" && watchConnection());
  const kept = opened.move();
  return { agent, robot, model: model?.identity, ended, truth, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

async function chosenModel(name: string | undefined, sentences: readonly string[], options: ModelOptions) {
  if (name === "none") {
    if (sentences.length === 0) return undefined;
    throw new InputError(
      "Only a language model can apply intents that are sentences. Name a model, or keep to rules.",
      { code: "model_unavailable" },
    );
  }
  return await openModel(name ?? defaultModel(), { skipPassedCheck: true, ...options });
}

/** The robot that the flags name. Whatever is started for it goes onto `opened`. */
async function openRobot(
  { flags, moves, sceneFile, inspect }: SessionOptions,
  { rules, ...connection }: Pick<ConnectOptions, "signal" | "rules" | "onTelemetry">,
  opened: AsyncDisposableStack,
): Promise<{ robot: Session["robot"]; truth?: Session["truth"]; isPictured?: boolean }> {
  const skills = await loadSkills(flags.skills);
  if (flags.robot !== undefined) {
    const { connectProfile } = await import("../robot/profiles.ts");
    const robot = opened.use(await connectProfile(flags.robot, { ...connection, rules, skills, watchOnly: !moves }));
    return { robot, isPictured: hasPictures(robot) };
  }
  if (!sceneFile) {
    throw new InputError("Say where to work: --scene FILE for the built-in simulator, or --robot PROFILE.", {
      code: "invalid_usage",
    });
  }
  const { seed, speed, camera } = flags;
  const tabletop = loadScene(sceneFile, { seed, rules, skills, arm: await armOf(flags) });
  const { arm, devices } = tabletop, scene = devices ? asFirstSeen(devices, tabletop.scene) : tabletop.scene;
  // What a camera finds has names of its own.
  if (!camera) inspect?.(scene);
  if (!moves && !camera) {
    // It needs no physics, so it starts at once.
    const { reach, spec: { urdf: build, rules = {} } } = arm;
    const still = stillRobot(`simulated ${arm.urdf.name}`, scene);
    return { robot: { ...still, arm, reach, rules, build, labSkills: labSkillsOf(skills) } };
  }
  const { startTabletop } = await import("../simulator/simulate.ts");
  const { robot, truth } = opened.use(await startTabletop(tabletop, { ...connection, seed, speed, camera }));
  return { robot, truth };
}
