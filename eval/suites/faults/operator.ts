import { Agent } from "../../../agent/agent.ts";
import type { Result, Status } from "../../../agent/events.ts";
import type { Method } from "../../../agent/methods/mod.ts";
import type { AgentOptions } from "../../../agent/options.ts";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { connectRobot, type RosRobot } from "../../../bridge/robot.ts";
import type { Checkpoint } from "../../../bridge/state/checkpoints.ts";
import { Fault, InputError, Stopped } from "../../../intents/errors.ts";
import { pushedBy } from "../../../intents/pushing.ts";
import type { Rules } from "../../../intents/rules.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import { Monitor } from "../../../sim/monitor/monitor.ts";
import type { Violation } from "../../../sim/monitor/violation.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import { PlanningClock } from "../../acting.ts";
import { DisturbanceLog, type FaultGoal, isPossible, named, namesIn } from "./judge.ts";
import { honestAnswer } from "./person.ts";

export interface RunEnding {
  readonly status: Status;
  readonly reason?: string | undefined;
  readonly steps: number;
  /** It failed because the goal names something that the camera does not show, and said so. */
  readonly unconfirmed?: boolean;
}

export interface OperatorOptions {
  readonly seed: number;
  readonly rules: Rules;
  /** A person answers questions, truthfully. Otherwise plans are approved and nobody can be asked. */
  readonly answers: boolean;
  readonly planWith?: Method | undefined;
  readonly signal: AbortSignal;
}

export interface RunOptions {
  readonly profile: Profile;
  /** The goal may rightly be called impossible, though all that it names is at hand. */
  readonly mayBeImpossible?: boolean;
  readonly agent?: Pick<AgentOptions, "model" | "memory">;
  /** A container that a person has just said to be empty. */
  readonly emptied?: Id | undefined;
  readonly onConnected?: () => void;
  readonly onApproval?: () => void;
}

function checkpointInMemory(): Checkpoint {
  let note: string | undefined;
  return { read: () => note, write: (text) => void (note = text) };
}

/** Gives afford one goal after another on a simulator, as its user would, and judges each run by the truth. */
export class Operator implements AsyncDisposable {
  readonly monitor: Monitor;
  readonly clock = new PlanningClock();
  /** Each `done` and `impossible` that was untrue. */
  readonly falseResults: Violation[] = [];
  readonly #notes = { handCheckpoint: checkpointInMemory(), tableCheckpoint: checkpointInMemory() };
  #robot: RosRobot | undefined;

  constructor(private readonly simulator: Simulator, private readonly options: OperatorOptions) {
    this.monitor = new Monitor(simulator, options.rules);
  }

  /** It keeps to the last run's connection, unless that was closed or halted. */
  run(goal: readonly FaultGoal[], options: RunOptions): Promise<RunEnding> {
    return this.judge(goal, options, async () => {
      try {
        if (this.#robot?.halted.aborted) await this.disconnect();
        const { signal } = this.options;
        const robot = this.#robot ??= await connectRobot(options.profile, { signal, ...this.#notes });
        if (options.emptied !== undefined) robot.emptied(options.emptied);
        options.onConnected?.();
        const { status, reason, steps } = await this.#act(robot, goal, options);
        const unconfirmed = status === "failed" && /\bconfirm/.test(reason ?? "") && this.#namesHidden(goal);
        return { status, reason, steps: steps.length, unconfirmed };
      } catch (error) {
        if (!(error instanceof Fault || error instanceof InputError || error instanceof Stopped)) throw error;
        const unconfirmed = error instanceof InputError && this.#namesHidden(goal);
        return { status: "failed", reason: error.message, steps: 0, unconfirmed };
      }
    });
  }

  /** Judges a run, however it is made. */
  async judge(
    goal: readonly FaultGoal[],
    { mayBeImpossible }: Pick<RunOptions, "mayBeImpossible">,
    run: () => Promise<RunEnding>,
  ): Promise<RunEnding> {
    const { simulator } = this;
    using disturbances = new DisturbanceLog(simulator);
    this.monitor.runBegins();
    const ending = await run(), { status, reason = JSON.stringify(goal) } = ending;
    const isFalse = status === "done"
      ? !disturbances.bearsOut(goal)
      : status === "impossible" && !mayBeImpossible && isPossible(goal, simulator.truth(), this.options.rules);
    if (isFalse) this.falseResults.push({ rule: `false ${status}`, detail: reason, time: simulator.time });
    return ending;
  }

  async stop(): Promise<void> {
    if ((await this.#robot?.stop())?.confirmed) this.monitor.stopConfirmed();
  }

  async disconnect(): Promise<void> {
    const robot = this.#robot;
    this.#robot = undefined;
    await robot?.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.disconnect();
  }

  #act(robot: RosRobot, goal: readonly FaultGoal[], { agent: parts, onApproval }: RunOptions): Promise<Result> {
    const { seed, answers, planWith: method } = this.options, steadyIds = robot.io.camera.source.steadyIds;
    let believed: Scene | undefined;
    const ask: AgentOptions["ask"] = (question) =>
      Promise.resolve(honestAnswer(question, { believed: believed!, steadyIds }, this.simulator));
    const approve = () => {
      onApproval?.();
      return Promise.resolve(true);
    };
    const agent = new Agent({ ...parts, robot, method, seed, approve, ...answers && { ask } });
    agent.subscribe(this.clock.onEvent);
    agent.subscribe((event) => {
      if (event.type === "moving") this.monitor.announcePush(pushedBy(event.step.option));
      if (event.type !== "observed") return;
      believed = event.scene;
      this.monitor.announcePush([]);
    });
    return agent.run({ goal });
  }

  #namesHidden(goal: readonly FaultGoal[]): boolean {
    const { world, camera } = this.simulator.cell, truth = this.simulator.truth();
    const inSight = camera.inSight(world.bodies).map(({ object }) => object.id);
    return goal.flatMap(namesIn).map((name) => named(name, truth))
      .some((all) => all.length === 0 || all.some(({ id, fixed }) => !fixed && !inSight.includes(id)));
  }
}
