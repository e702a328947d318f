import type { Result, Status, StepInWords } from "../../agent/events.ts";
import { Fault, InputError, Stopped } from "../../intents/errors.ts";
import type { Scene } from "../../intents/scene.ts";
import { print, printable, toJson } from "../../system/terminal.ts";
import type { InputErrorJson, ResultJson } from "./result_schema.ts";

export const EXIT_CODES: Record<Status | "error", number> = {
  done: 0,
  answered: 0,
  partial: 1,
  impossible: 1,
  declined: 1,
  failed: 1,
  error: 2,
  stopped: 130,
};

export const NOTHING_DONE = { steps: [], guardRefusals: 0, llmCalls: 0, scene: undefined } as const;

/** How a task ended, with what it cost. */
export interface Ending extends Result<StepInWords> {
  readonly seconds: number;
  /** The steps are planned, and were not carried out. */
  readonly planned: boolean;
  /** The built-in simulator's own table. */
  readonly truth?: Scene | undefined;
}

/** Prints how a task ended on standard output, and sets the exit code. */
export function finish(
  result: ResultJson,
  { json = false, planned = false }: { json?: boolean; planned?: boolean },
): void {
  Deno.exitCode = EXIT_CODES[result.status];
  print(json ? toJson(result) : printable(describeEnding({ ...result, planned })));
}

/** The result of a fault or a stop that came before the task could begin. Any other error is thrown on. */
export function resultOfError(error: unknown): Result {
  if (error instanceof Fault) return { ...NOTHING_DONE, status: "failed", code: error.code, reason: error.message };
  if (error instanceof Stopped) return { ...NOTHING_DONE, status: "stopped", reason: error.message };
  throw error;
}

export function describeEnding(ending: Ending | ResultJson & Pick<Ending, "planned">): string {
  const { status, reason = "", answer, steps, llmCalls, seconds, planned } = ending;
  if (answer !== undefined) return answer;
  const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;
  const cost = `${count(steps.length, "move")}, ${count(llmCalls, "LLM call")}, ${seconds.toFixed(1)} s`;
  if (status === "done") return `${planned ? "Planned" : "Done"}${reason && `, but ${reason}`}: ${cost}.`;
  const verdict = status.charAt(0).toUpperCase() + status.slice(1), why = reason.replace(/\.$/, "");
  return `${why.startsWith(`${verdict} by`) ? why : `${verdict}: ${why}`} (${cost}).`;
}

/** What `--json` prints of bad input. */
export const contractOfError = ({ code, message }: InputError): InputErrorJson => ({
  status: "error",
  code,
  reason: message,
});

/** What `--json` prints of bad input, a fault or a stop. Any other error is thrown on. */
export function jsonOfError(error: unknown): ResultJson | InputErrorJson {
  if (error instanceof InputError) return contractOfError(error);
  return contractOf({ ...resultOfError(error), seconds: 0, planned: false });
}

/** What `--json` prints of a task. */
export function contractOf(ending: Ending): ResultJson {
  const { status, code, reason, left, answer, steps, llmCalls, guardRefusals, seconds, scene } = ending;
  const moves = steps.map(contractOfStep);
  const objects = (scene?.objects ?? [])
    .map(({ id, label, pose, size, supports, sighting, unconfirmed, facts }) => ({
      id,
      label,
      ...pose,
      size,
      supports,
      sighting,
      unconfirmed,
      facts,
    }));
  const truth = ending.truth?.objects.map(({ id, label, pose: { position }, size, facts }) => ({
    id,
    label,
    position,
    size,
    facts,
  }));
  return { status, code, reason, left, answer, steps: moves, llmCalls, guardRefusals, seconds, objects, truth };
}

export function contractOfStep(
  { option: { object, pose, supports, call }, ...it }: StepInWords,
): ResultJson["steps"][number] {
  return { object, ...pose, supports, ...call, ...it };
}
