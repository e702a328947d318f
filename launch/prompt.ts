import process from "node:process";
import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { RobotIdentity } from "../intents/ports.ts";
import type { StopSignals } from "../system/signals.ts";
import { describeRobot, printable, say } from "../system/terminal.ts";

/** Input that comes sooner than this after a question, in milliseconds, was typed before it could be read. */
const TYPE_AHEAD = 200;

// A write to a terminal that has been closed would otherwise end the process, which has the arm to stop first.
process.stderr.on("error", () => {});

export const hasTerminal = (): boolean => Deno.stdin.isTerminal() && Deno.stderr.isTerminal();

/** A line from the person at the terminal. Undefined at the end of input, or if `fresh` and it was typed ahead. */
export async function askLine(
  question: string,
  stops: StopSignals,
  { signal = stops.signal, fresh = false }: { signal?: AbortSignal; fresh?: boolean } = {},
): Promise<string | undefined> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr, terminal: true });
  const ended = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
  let typed = false;
  const notice = () => typed = true;
  process.stdin.on("keypress", notice);
  // In raw mode, Ctrl-C is a key and not a signal.
  terminal.on("SIGINT", () => stops.stop("Ctrl-C"));
  try {
    if (fresh) await sleep(TYPE_AHEAD, undefined, { signal });
    if (typed) return void say("Keys were pressed before the question was shown, so the answer is no.", "yellow");
    const line = await Promise.race([ended, terminal.question(printable(question), { signal })]);
    if (line !== undefined) return line;
  } catch {
    // Ctrl-D and a stop may each reject the question, and are told apart below.
  } finally {
    process.stdin.off("keypress", notice);
    terminal.close();
  }
  // A terminal that is closed ends its input before its signal arrives.
  if (!hasTerminal()) stops.stop("SIGHUP");
  signal.throwIfAborted();
  say("");
}

/** Puts a yes-or-no question to the person at the terminal. Without a terminal the answer is no. */
export async function confirm(question: string, stops: StopSignals, signal = stops.signal): Promise<boolean> {
  return hasTerminal() && await askYesOrNo(`${question} [y/N] `, stops, signal) === true;
}

/** Undefined for any other answer, or none. */
export async function askYesOrNo(
  question: string,
  stops: StopSignals,
  signal: AbortSignal,
): Promise<boolean | undefined> {
  const answer = (await askLine(question, stops, { signal, fresh: true }))?.trim() ?? "";
  return /^(y|yes|n|no)$/i.test(answer) ? /^y/i.test(answer) : undefined;
}

export const mayMove = (robot: RobotIdentity, stops: StopSignals, signal: AbortSignal): Promise<boolean> =>
  confirm(`Move ${describeRobot(robot)}?`, stops, signal);
