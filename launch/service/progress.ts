/** How a task's record follows what the agent does. */
import type { AgentEvent } from "../../agent/events.ts";
import { describeLeft, type Plan } from "../../agent/planner.ts";
import { describeSwings, type Swing } from "../../intents/swing.ts";
import { contractOfStep } from "../task/ending.ts";
import { reasonsIn } from "../task/reasons.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import type { PlanJson, TaskJson } from "./schemas.ts";

const GO_HOME = "go to the home pose, to see the whole table";

/** What an event changes of a record, if anything. */
export function changesOn(event: AgentEvent, task: TaskJson): Partial<TaskJson> | undefined {
  const firstStep = task.steps.length;
  const reasons = () => [...task.reasons, ...reasonsIn(event).map(abridged)].slice(-SERVICE_LIMITS.reasons);
  switch (event.type) {
    case "started":
      return { goal: event.words, plan: undefined, moving: undefined };
    case "homing": {
      const step = { words: GO_HOME, doubted: false, warnings: swingWarnings(event.swings ?? []) };
      return { plan: { steps: [step], warnings: [], firstStep } };
    }
    case "planned":
      return { plan: planOf(event.plan, firstStep), reasons: reasons() };
    case "answered":
      return { reasons: reasons(), llmCalls: task.llmCalls + (event.stored ? 0 : 1) };
    case "refused":
      return { reasons: reasons(), guardRefusals: task.guardRefusals + 1, moving: undefined };
    case "moving":
      return { moving: event.words };
    case "moved":
      return { steps: [...task.steps, contractOfStep(event.step)], moving: undefined };
  }
}

export function planOf({ steps, left, swings = [] }: Plan, firstStep: number): PlanJson {
  return {
    steps: steps.map(({ words, doubted, belief, option }, i) => ({
      words,
      doubted,
      belief,
      warnings: [
        ...swingWarnings(swings.filter(({ step = 0 }) => step === i)),
        ...option.call ? ["A skill of the lab moves as its server likes, and afford cannot check its path."] : [],
      ],
    })),
    warnings: left && steps[0] ? [`Then ${describeLeft(steps[0].scene, left)}.`] : [],
    firstStep,
  };
}

const swingWarnings = (swings: readonly Swing[]): string[] =>
  swings.length > 0 ? [`Large swing: ${describeSwings(swings)}.`] : [];

function abridged(reason: string): string {
  const { reasonCharacters } = SERVICE_LIMITS;
  return reason.length > reasonCharacters ? `${reason.slice(0, reasonCharacters - 1).toWellFormed()}…` : reason;
}

/** The record of a task that this process, or an earlier one, did not see to its end. */
export function cutShort({ status, steps, moving }: TaskJson, cause: string): Partial<TaskJson> {
  const moves = `${steps.length} finished move${steps.length === 1 ? "" : "s"}`;
  const when = status === "queued"
    ? "before this task began, and nothing moved for it"
    : `${moving ? `while the arm was to ${moving}, ` : ""}after ${moves}. Look at the arm and the table`;
  return { status: "failed", code: "interrupted", reason: `${cause} ${when}` };
}
