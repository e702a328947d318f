import { act, type ActOptions } from "../agent/act.ts";
import type { Result } from "../agent/events.ts";
import { Beliefs } from "../agent/experience/beliefs.ts";
import { liftedPlanner } from "../agent/methods/lifted/planner.ts";
import type { Planner } from "../agent/planner.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot, type RosRobot } from "../bridge/robot.ts";
import type { Goal } from "../intents/goals/goal.ts";
import { Guard } from "../intents/guard.ts";
import type { Reach } from "../intents/ports.ts";
import type { Rng } from "../intents/random.ts";
import type { Simulator } from "../sim/simulator.ts";

/** A simulator's arm, over rosbridge like any other. */
export function connectTo(simulator: Simulator, signal: AbortSignal): Promise<RosRobot> {
  return connectRobot(simulatorProfile(simulator), { signal });
}

export interface ActingOptions extends Pick<ActOptions, "maxAttempts" | "emit" | "signal"> {
  plannerFor(guard: Guard): Planner;
  /** Replaces the guard, to study what it adds. Only a simulator can be driven so. */
  readonly guardOf?: ((reach: Reach) => Guard) | undefined;
}

/** `lifted` with no LLM and no experience. */
export const withoutModel = (rng: Rng): ActingOptions["plannerFor"] => (guard) =>
  liftedPlanner({ guard, beliefs: new Beliefs(), rng });

/** Runs the whole act loop on a simulator's present scene. The result is the agent's view: judge by `truth()`. */
export async function actOn(
  simulator: Simulator,
  goal: Goal,
  { plannerFor, guardOf, ...options }: ActingOptions,
): Promise<Result & { readonly planningMs: number }> {
  await using robot = await connectTo(simulator, options.signal);
  const guard = guardOf?.(robot.reach) ?? new Guard(simulator.arm.rules ?? {}, robot.reach);
  const clock = new PlanningClock();
  const result = await act(goal, { ...options, robot, planner: clock.timing(plannerFor(guard)), guard, yes: true });
  return { ...result, planningMs: clock.ms };
}

/** Adds up the time that planners take. */
export class PlanningClock {
  ms = 0;

  timing(planner: Planner): Planner {
    return {
      plan: async (...request) => {
        const started = performance.now();
        try {
          return await planner.plan(...request);
        } finally {
          this.ms += performance.now() - started;
        }
      },
      remember: (...release) => planner.remember?.(...release),
    };
  }
}
