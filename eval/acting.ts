import { Agent } from "../agent/agent.ts";
import type { Emit, Result } from "../agent/events.ts";
import type { AgentOptions } from "../agent/options.ts";
import type { Task } from "../agent/task.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot, type RosRobot } from "../bridge/robot.ts";
import { InputError } from "../intents/errors.ts";
import { Guard } from "../intents/guard.ts";
import type { Scene } from "../intents/scene.ts";
import type { Simulator } from "../sim/simulator.ts";

/** A simulator's arm, over rosbridge like any other. */
export function connectTo(simulator: Simulator, signal: AbortSignal): Promise<RosRobot> {
  return connectRobot(simulatorProfile(simulator), { signal });
}

export interface ActingOptions extends Omit<AgentOptions, "robot" | "yes"> {
  readonly signal: AbortSignal;
  /** Drops the guard, to study what it adds. Only a simulator can be driven so, and it still checks its paths. */
  readonly unguarded?: boolean | undefined;
}

class NoGuard extends Guard {
  override check(): undefined {}
}

/** Runs a task, or one that is made from a first look. The result is the agent's view, so judge by `truth()`. */
export async function actOn(
  simulator: Simulator,
  task: Task | ((seen: Scene, agent: Agent) => Task | Promise<Task>),
  { unguarded, ...options }: ActingOptions,
): Promise<Result & { readonly planningMs: number }> {
  await using robot = await connectTo(simulator, options.signal);
  class Unguarded extends Agent {
    protected override guardOf = (): Guard => new NoGuard({}, robot.reach);
  }
  const agent = new (unguarded ? Unguarded : Agent)({ ...options, robot, yes: true }), clock = new PlanningClock();
  agent.subscribe(clock.onEvent);
  const given = typeof task === "function" ? await task(await agent.observe(), agent) : task;
  return { ...await agent.run(given), planningMs: clock.ms };
}

/** A goal that names what the camera has not found is refused as bad input. To a suite, that is a task not done. */
export function declinedOnInputError(error: unknown): Awaited<ReturnType<typeof actOn>> {
  if (!(error instanceof InputError)) throw error;
  const nothing = { steps: [], guardRefusals: 0, llmCalls: 0, planningMs: 0, scene: undefined };
  return { status: "declined", reason: error.message, ...nothing };
}

/** Adds up the time that an agent spends on planning, the model's answers included. */
export class PlanningClock {
  ms = 0;
  #since: number | undefined;

  readonly onEvent: Emit = ({ type }) => {
    if (type === "asking" || type === "answered") return;
    if (this.#since !== undefined) this.ms += performance.now() - this.#since;
    this.#since = type === "thinking" ? performance.now() : undefined;
  };
}
