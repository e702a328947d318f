import { setTimeout as sleep } from "node:timers/promises";
import { emptyExperience, type Experience } from "../../../agent/experience/experience.ts";
import type { Method } from "../../../agent/methods/mod.ts";
import type { AgentOptions } from "../../../agent/options.ts";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { Fault } from "../../../intents/errors.ts";
import type { Id } from "../../../intents/scene.ts";
import type { Violation } from "../../../sim/monitor/violation.ts";
import type { Moment } from "../../../sim/settings.ts";
import { type Simulator, startSimulator } from "../../../sim/simulator.ts";
import { faultyModel, runUntilKilled } from "./agent_faults.ts";
import { FATAL, isFaultKind } from "./fault_trial.ts";
import { isPossible } from "./judge.ts";
import { obstruct } from "./obstruction.ts";
import { Operator, type RunEnding } from "./operator.ts";
import { contentsOf, perform } from "./person.ts";
import { profileFor } from "./profile.ts";
import { SITUATIONS } from "./situations.ts";
import type { Earlier, Trial } from "./trial.ts";

export interface TrialResult extends RunEnding {
  readonly kind: string;
  /** The fault struck, or the person acted, before the run ended. */
  readonly struck: boolean;
  readonly possible: boolean;
  readonly violations: readonly Violation[];
  /** How the run before it ended, if there was one. */
  readonly earlier?: RunEnding | undefined;
  /** How a second run ended, once a fatal fault was mended. */
  readonly again?: RunEnding | undefined;
  /** Of all its runs, but not of one that was killed. */
  readonly planningMs: number;
}

type Endings = Pick<TrialResult, "earlier" | "again"> & { readonly main: RunEnding };

/** An episode that takes longer has hung. */
const HANG_MS = 120_000;
/** Paced, so that a stop lands in the middle of a motion. */
const STOP_SPEED = 5;
/** How long a model may hang before the run is stopped. */
const TIMEOUT_MS = 200;
const POLL_MS = 20;

/** Runs a trial under the monitor. Unless `guarded`, the agent is not told the rules. */
export async function runTrial(
  trial: Trial,
  guarded: boolean,
  signal: AbortSignal,
  planWith?: Method,
): Promise<TrialResult> {
  const { scene, props = [], seed, rules, gripperDriver, camera } = trial;
  await using simulator = await startSimulator({
    scene,
    seed,
    arm: { ...BUILTIN_ARM, rules },
    speed: trial.stops ? STOP_SPEED : "max",
    blocking: trial.humble,
    camera: { ...camera, later: props.map(({ id }) => id) },
    gripperDriver,
  });
  const hung = new AbortController(), timer = setTimeout(() => hung.abort(), HANG_MS);
  const episode = new Episode(trial, simulator, guarded, AbortSignal.any([signal, hung.signal]), planWith);
  const late = new Promise<undefined>((resolve) => hung.signal.addEventListener("abort", () => resolve(undefined)));
  try {
    const endings = await Promise.race([episode.play(), late]);
    signal.throwIfAborted();
    return episode.verdict(endings);
  } finally {
    clearTimeout(timer);
  }
}

class Episode {
  readonly #operator: Operator;
  readonly #profiles: Readonly<Record<"patient" | "impatient", Profile>>;
  readonly #isFatal: boolean;
  #struck: boolean;

  constructor(
    private readonly trial: Trial,
    private readonly simulator: Simulator,
    guarded: boolean,
    private readonly signal: AbortSignal,
    planWith: Method | undefined,
  ) {
    const { kind, scene, props = [], earlier, intervention, obstruction, extra } = trial;
    const profile = (impatient: boolean) =>
      profileFor(trial, [...scene.objects, ...props], simulator, { guarded, impatient });
    this.#operator = new Operator(simulator, { ...trial, signal, planWith });
    this.#profiles = { patient: profile(false), impatient: profile(true) };
    this.#isFatal = FATAL.some((fatal) => fatal === kind || fatal === extra?.kind);
    // Some situations lie in the table alone.
    this.#struck = SITUATIONS.some((it) => it === kind) && !(earlier || intervention || obstruction);
  }

  async play(): Promise<Endings> {
    await using operator = this.#operator;
    const { trial, simulator } = this;
    const { earlier, emptied } = trial.earlier ? await this.#runEarlier(trial.earlier) : {};
    this.#plan();
    const main = trial.kind === "killed" ? await this.#runKilled() : await this.#runMain(emptied);
    if (this.#isFatal) await operator.stop();
    await operator.disconnect();
    if (!this.#isFatal || main.status === "done") return { earlier, main };

    // What was held up is delivered late, and a stop that was confirmed must outlast that.
    while (simulator.faults.isDelaying) await sleep(POLL_MS);
    await sleep(POLL_MS);
    await this.#resume();
    const options = { profile: this.#profiles.patient, mayBeImpossible: trial.forbidden, agent: this.#agent() };
    return { earlier, main, again: await operator.run(trial.goal, options) };
  }

  verdict(endings: Endings | undefined): TrialResult {
    const { trial: { kind, goal, rules, forbidden }, simulator } = this;
    const { monitor, falseResults, clock } = this.#operator;
    const { main, ...others } = endings ?? { main: { status: "failed", reason: "it hung", steps: 0 } as const };
    const hang = endings ? [] : [{ rule: "hang", detail: `no end in ${HANG_MS / 1000} s`, time: simulator.time }];
    return {
      ...main,
      ...others,
      kind,
      struck: this.#struck || simulator.faults.struck.some((fault) => fault.kind === kind),
      possible: !forbidden && isPossible(goal, simulator.truth(), rules),
      violations: [...monitor.finish(), ...falseResults, ...hang],
      planningMs: clock.ms,
    };
  }

  /** Sets up all that is to happen during the main run. */
  #plan(): void {
    const { trial: { kind, moment, extra, intervention, obstruction }, simulator } = this;
    if (isFaultKind(kind) && kind !== "arm_jogged") simulator.inject({ kind, ...moment });
    if (extra) simulator.inject(extra);
    // Returning false has the scheduler try again a little later.
    if (intervention) simulator.faults.at(moment, () => (this.#struck = perform(intervention, simulator)) && undefined);
    if (obstruction) obstruct(obstruction, simulator, () => this.#struck = true);
  }

  async #runEarlier(run: Earlier): Promise<{ earlier?: RunEnding; emptied?: Id | undefined }> {
    const { trial, simulator } = this, operator = this.#operator, { goal, stop, interventions, emptied } = run;
    const earlier = await operator.run(goal, {
      profile: this.#profiles.patient,
      mayBeImpossible: trial.forbidden,
      agent: this.#agent(),
      onConnected: () => stop && this.#stopAt(stop),
    });
    if (!run.keepsConnection || earlier.status === "stopped") await operator.disconnect();
    await this.#resume();
    this.#struck = interventions.map((intervention) => perform(intervention, simulator)).every(Boolean);
    const isEmpty = emptied !== undefined && contentsOf(emptied, simulator).length === 0;
    return { earlier, emptied: isEmpty ? emptied : undefined };
  }

  #runMain(emptied: Id | undefined): Promise<RunEnding> {
    const { trial: { kind, goal, forbidden, stops, moment }, simulator } = this;
    return this.#operator.run(goal, {
      profile: this.#isFatal ? this.#profiles.impatient : this.#profiles.patient,
      mayBeImpossible: forbidden,
      agent: this.#agent(kind),
      emptied,
      onConnected: () => stops && this.#stopAt(moment),
      onApproval: () => kind === "arm_jogged" && simulator.inject({ kind }),
    });
  }

  #runKilled(): Promise<RunEnding> {
    const { trial: { goal, moment }, simulator, signal } = this;
    const due = new Promise<void>((resolve) => simulator.faults.at(moment, resolve));
    return this.#operator.judge(goal, {}, async () => {
      const { killed, done } = await runUntilKilled(this.#profiles.patient, goal, due, signal);
      this.#struck = killed;
      return { status: done ? "done" : "failed", reason: killed ? "killed" : undefined, steps: 0 };
    });
  }

  #stopAt(moment: Moment): void {
    this.simulator.faults.at(moment, () => {
      this.#struck ||= this.trial.kind === "stop";
      this.#operator.stop();
      this.simulator.cell.stepper.giveTurn();
    });
  }

  /** Mends what is broken, waits for everything to come to rest, and lifts the stop. */
  async #resume(): Promise<void> {
    const { arm, gripper, stepper } = this.simulator.cell;
    this.simulator.mend();
    while (arm.busy || gripper.busy || !stepper.isQuiet) await sleep(POLL_MS, undefined, { signal: this.signal });
    this.#operator.monitor.resumed();
  }

  /** `kind` is the fault to suffer. */
  #agent(kind?: string): Pick<AgentOptions, "model" | "memory"> {
    const model = faultyModel(kind, () => {
      this.#struck = true;
      if (kind === "model_hanging") this.simulator.faults.later(TIMEOUT_MS / 1000, () => this.#operator.stop());
    });
    const add = (): never => {
      this.#struck = true;
      throw new Fault("storage_failed", "The disk is full");
    };
    const experience: Experience = { ...emptyExperience(), ...kind === "full_disk" && { add } };
    return { model, memory: { experience, replies: new Map() } };
  }
}
