import type { ModelRequest } from "../../../intents/ports.ts";
import { encodeJpeg } from "../../../system/images.ts";
import { type Answer, type Chat, isRefusal } from "./chat.ts";
import { ServerFault } from "./server.ts";

const SIDE = 224, GREEN = [0, 170, 0];

/** A model that reads an image of that size takes more tokens for it. A mere mark in its place takes fewer. */
const LEAST_IMAGE_TOKENS = 16;

const aboutColour = (images: string[]): ModelRequest => ({
  kind: "probe",
  messages: [{ role: "user", content: "What colour is this picture?", images }],
  maxTokens: 16,
});

/** The API does not say whether a model sees, and Ollama drops without a word an image that its model cannot take. */
export async function canSee(chat: Chat, probe: Answer, signal: AbortSignal): Promise<boolean> {
  const data = Uint8Array.from({ length: SIDE * SIDE * 3 }, (_, index) => GREEN[index % 3]!);
  const picture = encodeJpeg({ width: SIDE, height: SIDE, channels: 3, data }).toBase64();
  const shown = await chat.send(aboutColour([picture]), signal, 1).catch((error) => {
    // llama.cpp refuses with 500, and OpenRouter with 404.
    if (!isRefusal(error) && !(error instanceof ServerFault && [404, 500].includes(error.status ?? 0))) throw error;
  });
  if (!shown) return false;
  if (/\bgreen\b/i.test(shown.reply.text)) return true;
  const { promptTokens } = (await chat.send({ ...aboutColour([]), maxTokens: 1 }, signal)).reply;
  const countsTokens = promptTokens !== probe.reply.promptTokens;
  return !countsTokens || shown.reply.promptTokens - promptTokens >= LEAST_IMAGE_TOKENS;
}
