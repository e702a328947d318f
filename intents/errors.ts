/** @internal */
export const INPUT_CODES = [
  "invalid_usage",
  "invalid_goal",
  "invalid_input",
  "unreadable_file",
  "model_unavailable",
  "robot_unavailable",
  "storage_failed",
  "unknown_plan",
  "busy",
] as const;

/** The closed list of what can be wrong with input or a set-up. docs/programs.md explains each. */
export type InputCode = typeof INPUT_CODES[number];

/** Malformed input or a bad set-up, found before anything moved. The message names the cause and the cure. */
export class InputError extends Error {
  /** As it is printed. */
  override readonly name = "InputError";
  /** For programs, since messages may change. */
  readonly code: InputCode;

  /** The code is `invalid_input` unless another is given. */
  constructor(message: string, options?: ErrorOptions & { readonly code?: InputCode }) {
    super(message, options);
    this.code = options?.code ?? "invalid_input";
  }
}

/** Does some reading, and gives its code to whatever that refuses. */
export function refusingAs<T>(code: InputCode, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, { code, cause: error }) : error;
  }
}

const CURES = {
  link_lost: "Check the network and that rosbridge is running, then run again.",
  goal_rejected: "Check that the controller is active and that the profile names its joints.",
  goal_aborted: "Look at the arm and at the controller's log before you go on.",
  no_progress: "Check the speed slider, the pendant's program and that nothing blocks the arm.",
  not_arrived: "Check the controller's gains and that nothing blocks the arm.",
  arm_moved: "Let the arm come to rest, leave it alone, and run again.",
  arm_busy: "Wait for the other program to finish, or stop it.",
  invalid_start: "Jog the arm to a free pose within its limits, then run again.",
  gripper_closed: "Take out what the gripper holds and open it, then run again.",
  perception_lost: "Check the camera, and the node that publishes its images or object poses.",
  model_failed: "Check that Ollama is running and that the model fits in memory.",
  model_unusable: "Try another model, or plan without one with --model none.",
  storage_failed: "Free some disk space, or set AFFORD_HOME to a folder that can be written.",
} as const;

/** @internal */
type Curable = keyof typeof CURES;

/** The closed list of what can go wrong outside the program. Each has its cure. */
export type FaultCode = Curable;

/** @internal */
const TASK_CODES = [
  "no_plan",
  "guard_refused",
  "attempts_spent",
  "grasp_failed",
  "object_missing",
  "table_changed",
  "unconfirmed",
  "interrupted",
] as const;

/** The closed list of why a task has `failed`: a fault, or what kept it from its goal. docs/programs.md explains each. */
export type FailureCode = FaultCode | typeof TASK_CODES[number];

export const FAILURE_CODES: readonly FailureCode[] = [...TASK_CODES, ...Object.keys(CURES) as FaultCode[]];

/** Something outside the program went wrong, and the run cannot go on. */
export class Fault extends Error {
  /** As it is printed. */
  override readonly name = "Fault";

  /** The message is `what` and then the cure, by default that of the code. */
  constructor(readonly code: FaultCode, what: string, options?: ErrorOptions & { readonly cure?: string }) {
    super(`${what}. ${options?.cure ?? CURES[code]}`, options);
  }
}

/** For a `catch` in which a `Fault` only means that there is no answer. Any other error is thrown again. */
export function ignoreFault(error: unknown): undefined {
  if (!(error instanceof Fault)) throw error;
}

/** The arm was told to stop. */
export class Stopped extends Error {
  /** As it is printed. */
  override readonly name = "Stopped";
}

/** One task was called off. The arm is brought to rest, and no stop is set. */
export class Cancelled extends Stopped {}

export const messageOf = (error: unknown): string => error instanceof Error ? error.message : String(error);

const MESSAGE_CHARACTERS = 2000;

/** A message that quotes input of any length. It loses its middle, since the cause comes first and the cure last. */
export function abridged(message: string): string {
  if (message.length <= MESSAGE_CHARACTERS) return message;
  return `${message.slice(0, MESSAGE_CHARACTERS / 2)} … ${message.slice(-MESSAGE_CHARACTERS / 2)}`.toWellFormed();
}

export const quoteAll = (choices: Iterable<unknown>): string => [...choices].map((c) => JSON.stringify(c)).join(", ");
