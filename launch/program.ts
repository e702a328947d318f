import { type Command, CommanderError } from "commander";
import { Fault, InputError, messageOf, Stopped } from "../intents/errors.ts";
import { printableLines, say } from "../system/terminal.ts";

const BAD_INPUT = 2;
const LINGER_MS = 200;

function exitCodeFor(error: unknown): number | undefined {
  if (error instanceof InputError) return BAD_INPUT;
  if (error instanceof Fault) return 1;
  return error instanceof Stopped ? 130 : undefined;
}

function throwInsteadOfExiting(command: Command): void {
  command.configureOutput({ outputError: (text, write) => write(printableLines(text)) });
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

/** Runs a program on this process's arguments. An error that is no bug becomes a message and an exit code. */
export async function runProgram(program: Command): Promise<void> {
  throwInsteadOfExiting(program);

  try {
    await program.parseAsync(Deno.args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) Deno.exit(error.exitCode === 0 ? 0 : BAD_INPUT);
    const code = exitCodeFor(error);
    if (code === undefined) throw error;
    for (const line of messageOf(error).split("\n")) say(line, "red");
    Deno.exitCode = code;
  }
  // A call to a disk that hangs cannot be cancelled, and would keep the process from ending.
  Deno.unrefTimer(setTimeout(() => Deno.exit(), LINGER_MS));
}
