import { type Command, CommanderError } from "commander";
import { InputError, messageOf } from "../intents/errors.ts";
import { print, printableLines, say, toJson } from "../system/terminal.ts";
import { EXIT_CODES, jsonOfError } from "./task/ending.ts";

const LINGER_MS = 200;

function throwInsteadOfExiting(command: Command): void {
  command.configureOutput({ outputError: (text, write) => write(printableLines(text)) });
  command.exitOverride().commands.forEach(throwInsteadOfExiting);
}

/** The arguments themselves are searched, since they may be what could not be parsed. A bug is thrown on. */
function endWith(error: unknown): void {
  const json = jsonOfError(error), end = Deno.args.indexOf("--"), flags = Deno.args.slice(0, end < 0 ? undefined : end);
  if (flags.includes("--json") || flags.includes("--events")) print(toJson(json));
  Deno.exitCode = EXIT_CODES[json.status];
}

/** Runs a program on this process's arguments. An error that is no bug becomes a message and an exit code. */
export async function runProgram(program: Command): Promise<void> {
  throwInsteadOfExiting(program);

  try {
    await program.parseAsync(Deno.args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) {
      if (error.exitCode !== 0) {
        endWith(new InputError(error.message.replace(/^error: /, ""), { code: "invalid_usage" }));
      }
      Deno.exit();
    }
    endWith(error);
    for (const line of messageOf(error).split("\n")) say(line, "red");
  }
  // A call to a disk that hangs cannot be cancelled, and would keep the process from ending.
  Deno.unrefTimer(setTimeout(() => Deno.exit(), LINGER_MS));
}
