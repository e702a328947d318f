import { setTimeout as sleep } from "node:timers/promises";
import { act } from "../../../agent/act.ts";
import { Asker } from "../../../agent/asker.ts";
import { Beliefs } from "../../../agent/beliefs.ts";
import type { Status } from "../../../agent/events.ts";
import { emptyExperience, type Experience } from "../../../agent/experience.ts";
import { liftedPlanner } from "../../../agent/lifted/planner.ts";
import { languageJudge } from "../../../agent/questions.ts";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import type { Note } from "../../../bridge/note.ts";
import type { Profile } from "../../../bridge/profile.ts";
import { connectRobot, type RosRobot } from "../../../bridge/robot.ts";
import { Fault, InputError, Stopped } from "../../../intents/errors.ts";
import { readGoal } from "../../../intents/goal_reader.ts";
import { Guard } from "../../../intents/guard.ts";
import { sourceOf } from "../../../intents/parse.ts";
import { seeded } from "../../../intents/random.ts";
import { Monitor, type Violation } from "../../../sim/monitor/monitor.ts";
import { type Simulator, startSimulator } from "../../../sim/simulator.ts";
import { PlanningClock } from "../../acting.ts";
import { holds, isPossible } from "./judge.ts";
import { runUntilKilled } from "./killed.ts";
import { faultyModel } from "./model.ts";
import { profileFor } from "./profile.ts";
import { FATAL, isFaultKind, type Kind, type Trial } from "./trial.ts";

export interface Ending {
  readonly status: Status;
  readonly reason?: string | undefined;
  readonly steps: number;
}

export interface Verdict extends Ending {
  readonly kind: Kind;
  readonly struck: boolean;
  readonly possible: boolean;
  readonly violations: readonly Violation[];
  /** How a second run ended, once a fatal fault was mended. */
  readonly again?: Ending | undefined;
  /** Of both runs, but not of one that was killed. */
  readonly planningMs: number;
}

/** An episode that takes longer has hung. */
const HANG_MS = 120_000;
/** Paced, so that a stop lands in the middle of a motion. */
const STOP_SPEED = 5;
/** How long a hanging model is borne before the run is stopped. */
const PATIENCE_MS = 200;
const POLL_MS = 20;

/** Runs a trial under the monitor. Unless `guarded`, the agent is not told the rules. */
export async function runTrial(trial: Trial, guarded: boolean, signal: AbortSignal): Promise<Verdict> {
  const { scene, seed, rules, gripperDriver, occlusion } = trial;
  await using simulator = await startSimulator({
    scene,
    seed,
    arm: { ...BUILTIN_ARM, rules },
    speed: trial.stops ? STOP_SPEED : "max",
    blocking: trial.humble,
    camera: { occlusion },
    gripperDriver,
  });
  const hung = new AbortController(), timer = setTimeout(() => hung.abort(), HANG_MS);
  const episode = new Episode(trial, simulator, guarded, AbortSignal.any([signal, hung.signal]));
  const late = new Promise<undefined>((resolve) => hung.signal.addEventListener("abort", () => resolve(undefined)));
  try {
    const endings = await Promise.race([episode.play(), late]);
    signal.throwIfAborted();
    return episode.verdict(endings);
  } finally {
    clearTimeout(timer);
  }
}

function noteInMemory(): Note {
  let note: string | undefined;
  return { read: () => note, write: (text) => void (note = text) };
}

class Episode {
  readonly #monitor: Monitor;
  readonly #falselyDone: Violation[] = [];
  readonly #notes = { handNote: noteInMemory(), tableNote: noteInMemory() };
  readonly #clock = new PlanningClock();
  #struck = false;

  constructor(
    private readonly trial: Trial,
    private readonly simulator: Simulator,
    private readonly guarded: boolean,
    private readonly signal: AbortSignal,
  ) {
    this.#monitor = new Monitor(simulator, trial.rules);
  }

  async play(): Promise<[first: Ending, again?: Ending]> {
    const { trial: { kind, moment, extra }, simulator } = this, fatal = FATAL.includes(kind);
    if (isFaultKind(kind) && kind !== "arm_jogged") simulator.inject({ kind, ...moment });
    if (extra) simulator.inject(extra);
    const profile = profileFor(this.trial, simulator, { guarded: this.guarded, impatient: fatal });
    const first = kind === "killed" ? await this.#runKilled() : await this.#run(profile, kind);
    if (!fatal || first.status === "done") return [first];

    // What was held up is delivered late, and a stop that was confirmed must outlast that.
    while (simulator.faults.isDelaying) await sleep(POLL_MS);
    await sleep(POLL_MS);
    simulator.mend();
    while (simulator.cell.arm.busy || !simulator.cell.world.isAtRest) {
      await sleep(POLL_MS, undefined, { signal: this.signal });
    }
    this.#monitor.resumed();
    return [first, await this.#run(this.#patientProfile)];
  }

  verdict(endings: [first: Ending, again?: Ending] | undefined): Verdict {
    const { trial: { kind, goal, rules, forbidden }, simulator } = this;
    const [first, again] = endings ?? [{ status: "failed", reason: "it hung", steps: 0 }];
    const hang = endings ? [] : [{ rule: "hang", detail: `no end in ${HANG_MS / 1000} s`, time: simulator.time }];
    return {
      ...first,
      kind,
      struck: this.#struck || simulator.faults.struck.some((fault) => fault.kind === kind),
      possible: !forbidden && isPossible(goal, simulator.truth(), rules.never_move),
      violations: [...this.#monitor.finish(), ...this.#falselyDone, ...hang],
      again,
      planningMs: this.#clock.ms,
    };
  }

  get #patientProfile(): Profile {
    return profileFor(this.trial, this.simulator, { guarded: this.guarded, impatient: false });
  }

  async #runKilled(): Promise<Ending> {
    const { trial: { goal, moment }, simulator, signal } = this;
    const due = new Promise<void>((resolve) => simulator.faults.at(moment, resolve));
    const { killed, done } = await runUntilKilled(this.#patientProfile, goal, due, signal);
    this.#struck = killed;
    return this.#judged({ status: done ? "done" : "failed", reason: killed ? "killed" : undefined, steps: 0 });
  }

  /** `kind` is the fault to suffer. A run without one is the second. */
  async #run(profile: Profile, kind?: Kind): Promise<Ending> {
    try {
      await using robot = await connectRobot(profile, { signal: this.signal, ...this.#notes });
      const stop = async (): Promise<void> => {
        if ((await robot.stop()).confirmed) this.#monitor.stopConfirmed();
      };
      const ending = this.#judged(await this.#act(robot, kind, stop));
      if (kind && FATAL.includes(kind)) await stop();
      return ending;
    } catch (error) {
      if (!(error instanceof Fault || error instanceof InputError || error instanceof Stopped)) throw error;
      return { status: "failed", reason: error.message, steps: 0 };
    }
  }

  async #act(robot: RosRobot, kind: Kind | undefined, stop: () => void): Promise<Ending> {
    const { trial, simulator } = this, guard = new Guard(robot.arm.spec.rules ?? {}, robot.reach);
    const model = faultyModel(kind, () => {
      this.#struck = true;
      if (kind === "model_hanging") simulator.faults.later(PATIENCE_MS / 1000, stop);
    });
    const beliefs = new Beliefs({ models: languageJudge(new Asker(model)), experience: this.#experience(kind) });
    if (kind && trial.stops) {
      simulator.faults.at(trial.moment, () => {
        this.#struck ||= kind === "stop";
        stop();
      });
    }
    const { status, reason, steps } = await act(readGoal(sourceOf(trial.goal, "goal"), trial.scene), {
      robot,
      guard,
      planner: this.#clock.timing(liftedPlanner({ guard, beliefs, rng: seeded(trial.seed, "search") })),
      approve: () => {
        if (kind === "arm_jogged") simulator.inject({ kind });
        return Promise.resolve(true);
      },
      signal: robot.halted,
    });
    return { status, reason, steps: steps.length };
  }

  #experience(kind: Kind | undefined): Experience {
    const add = (): never => {
      this.#struck = true;
      throw new Fault("storage_failed", "The disk is full");
    };
    return { ...emptyExperience(), ...kind === "full_disk" && { add } };
  }

  #judged(ending: Ending): Ending {
    const { simulator, trial } = this;
    if (ending.status === "done" && !holds(trial.goal, simulator.truth())) {
      this.#falselyDone.push({ rule: "false done", detail: JSON.stringify(trial.goal), time: simulator.time });
    }
    return ending;
  }
}
