/** Judges a model by what its server makes of one short conversation, since names and versions say little. */
import { PROBE, SYSTEM, THINKS_FIRST, TURNS, UnusableModel } from "../probe.ts";
import { beginsWithTag, plainAnswerOf } from "../yes_no.ts";
import { canThink } from "./client.ts";
import { chat, type OllamaServer, render, watched } from "./requests.ts";

export async function refuseUnusableModel(server: OllamaServer, signal = new AbortController().signal): Promise<void> {
  const problem = await watched(server, PROBE, signal, (signal) => problemOf(server, signal));
  if (problem) throw new UnusableModel(`${server.model} ${problem}`);
}

async function problemOf(server: OllamaServer, signal: AbortSignal): Promise<string | undefined> {
  const prompt = await render(server, PROBE, signal);
  const flaw = prompt === undefined ? undefined : flawOf(prompt);
  if (flaw) {
    return `has no usable chat template: Ollama ${flaw}. Get an instruct model from Ollama's library with ` +
      "`afford ollama MODEL`, or import one under a new name with `afford ollama NAME --from-hub OWNER/REPOSITORY`, " +
      "which gives it its template if that can be translated. Ollama 0.30 and later need no translation of a GGUF file's.";
  }
  if (await thinksFirst(server, prompt ?? "", signal)) {
    return `${THINKS_FIRST} Get an instruct model, which does not think, such as with \`afford ollama qwen3:4b-instruct\`.`;
  }
}

/** Templates may put the system message anywhere, and some put it into the last turn. */
function flawOf(prompt: string): string | undefined {
  if (!prompt.includes(SYSTEM)) return "leaves the system message out of its prompt";
  const marks = marksIn(prompt);
  if (!marks) return "leaves turns of the conversation out of its prompt";
  if (marks.some((mark) => mark.trim() === "")) return "does not mark in its prompt who is speaking";
}

/** What follows each turn in a prompt, if they are all there and in order. */
function marksIn(prompt: string): string[] | undefined {
  return new RegExp(TURNS.map((turn) => `${RegExp.escape(turn)}(.*?)`).join("") + "$", "s").exec(prompt)?.slice(1);
}

/** A model that merely fails to answer is left to `doctor`, and one that could think but does not is fine. */
async function thinksFirst(server: OllamaServer, prompt: string, signal: AbortSignal): Promise<boolean> {
  const { text, thinking } = await chat(server, PROBE, signal);
  if (thinking?.trim()) return true;
  if (plainAnswerOf(text)) return false;
  return beginsWithTag(text) || opensThought(prompt) || await canThink(server.url, server.model, signal);
}

/** Whether the prompt ends in a tag that it does not put before an earlier answer, and so opens something else. */
function opensThought(prompt: string): boolean {
  const marks = marksIn(prompt);
  const lastTag = marks?.at(-1)?.match(/(<[\w:]+>|\[[A-Z_]+\])\s*$/)?.[1];
  return lastTag !== undefined && !marks![0]!.trimEnd().endsWith(lastTag);
}
