import { InputError } from "../../intents/errors.ts";
import type { ModelRequest } from "../../intents/ports.ts";

/** Seconds: several times what a 3B model takes on one busy core. */
const SLOW_CPU = { toLoad: 120, perPromptCharacter: 0.2, perImage: 300, perReplyToken: 2 };

export const imagesOf = ({ messages }: ModelRequest): string[] => messages.flatMap(({ images = [] }) => images);

export const charactersOf = ({ messages }: ModelRequest): number =>
  messages.reduce((sum, { content }) => sum + content.length, 0);

/** How long to wait for a reply, unless the user says otherwise. */
export function slowCpuSeconds(request: ModelRequest): number {
  const toRead = charactersOf(request) * SLOW_CPU.perPromptCharacter + imagesOf(request).length * SLOW_CPU.perImage;
  return Math.ceil(SLOW_CPU.toLoad + toRead + request.maxTokens * SLOW_CPU.perReplyToken);
}

export const describeTimeout = (seconds: number): string =>
  `no reply came in ${seconds} s (AFFORD_LLM_TIMEOUT allows more)`;

export function countFromEnvironment(name: string): number | undefined {
  const text = Deno.env.get(name)?.trim();
  if (!text) return undefined;
  if (/^[1-9]\d{0,5}$/.test(text)) return Number(text);
  throw new InputError(`${name} is ${JSON.stringify(text)}. Set it to a whole number from 1 to 999999, or unset it.`);
}
