/** A conversation with a program, on standard input and output. Nothing that is read here approves a plan. */
import { LIMITS } from "../../intents/input/limits.ts";
import { within } from "../../system/deadline.ts";
import { print, printable, toJson } from "../../system/terminal.ts";
import { EXIT_CODES } from "./ending.ts";
import type { Dialogue } from "./repl.ts";

/** Well past the limit of an instruction, so that a line that was cut is refused and never obeyed. */
const LONGEST = 10 * LIMITS.instructionCharacters;

/** The lines that are not blank. Of one that is too long, only a stand-in is kept. */
async function* linesOf(input: ReadableStream<Uint8Array<ArrayBuffer>>): AsyncGenerator<string, undefined> {
  const bounded = (line: string) => line.length > LONGEST ? "…".repeat(LONGEST) : line;
  let rest = "";
  for await (const text of input.pipeThrough(new TextDecoderStream())) {
    const lines = (rest + text).split("\n").map(bounded);
    rest = lines.pop()!;
    yield* lines.filter((line) => line.trim());
  }
  if (rest.trim()) yield rest;
}

/** Waits for the first line, and is undefined if there is none. The exit code is the highest of all turns. */
export async function pipedDialogue(json: boolean, signal: AbortSignal): Promise<Dialogue | undefined> {
  const lines = linesOf(Deno.stdin.readable);
  const next = async (signal: AbortSignal) => (await within(Infinity, lines.next(), signal)).value;
  const unheard = [await next(signal)];
  if (unheard[0] === undefined) return undefined;
  return {
    hear: async (signal) => unheard.pop() ?? await next(signal),
    reply(words, result) {
      Deno.exitCode = Math.max(Deno.exitCode, EXIT_CODES[result.status]);
      print(json ? toJson(result) : words.map(printable).join("\n"));
    },
  };
}
