/** OpenAI's API has no digest of a model's weights, and a name may stand for other weights tomorrow. */
import { z } from "zod";
import { ignoreFault } from "../../../intents/errors.ts";
import type { ModelRequest } from "../../../intents/ports.ts";
import { digestOf } from "../client.ts";
import type { Answer, Chat } from "./chat.ts";
import type { OpenAiServer } from "./server.ts";

/** `root` is vLLM's path of the weights, and `meta` holds llama.cpp's counts of parameters and bytes. */
const listing = z.array(z.object({
  id: z.string(),
  created: z.number().nullish(),
  root: z.unknown().optional(),
  meta: z.object({ n_params: z.number(), size: z.number() }).optional().catch(undefined),
}));

/** It has no right answer, so each model spreads its probability in a way of its own. */
const OPEN_QUESTION: ModelRequest = {
  kind: "probe",
  messages: [{ role: "user", content: "Say any one English word." }],
  maxTokens: 1,
  probabilities: true,
};

/** One model's probabilities differ by a few hundredths between calls, with batching and caching. */
const TOLERANCE = 0.1;

const SPREADS_KEPT = 50;

const spreads = z.array(z.array(z.tuple([z.string(), z.number()])));
type Spread = z.infer<typeof spreads>[number];

/** Where small records are kept between runs. */
export interface Files {
  load(name: string): Promise<string | undefined>;
  save(name: string, text: string): Promise<unknown>;
}

/** Some gateways list nothing. */
export async function listModels(server: OpenAiServer, signal: AbortSignal): Promise<z.infer<typeof listing>> {
  return await server.models(listing, { signal, seconds: 15, retries: 1 }).catch(ignoreFault) ?? [];
}

/** A digest of all that tells this model from another: its server, its names, its listing and its probabilities. */
export async function digestOfModel(chat: Chat, probe: Answer, files: Files, signal: AbortSignal): Promise<string> {
  const { server, model } = chat, names = [probe.model, model, `${model}:latest`];
  const listed = (await listModels(server, signal)).filter(({ id }) => names.includes(id))
    // llama.cpp and vLLM give the present time, which says nothing of the model.
    .map(({ created, ...rest }) => ({ ...rest, ...created && created < (probe.created ?? 0) && { created } }));
  const described = digestOf(JSON.stringify(["openai", server.url, model, probe.model, listed]));
  if (!probe.reply.firstTokens) return described;

  const { firstTokens = [] } = (await chat.send(OPEN_QUESTION, signal)).reply;
  const spread: Spread = firstTokens.map(({ token, probability }) => [token, probability]);
  return digestOf(JSON.stringify([described, await firstSeenLike(spread, files, `openai_models/${described}`)]));
}

/** A record that cannot be read or written only has questions asked again. */
async function firstSeenLike(spread: Spread, files: Files, file: string): Promise<Spread> {
  const seen = await files.load(file).then((text = "[]") => spreads.parse(JSON.parse(text))).catch(() => []);
  const known = seen.find((other) => isAlike(spread, other));
  if (!known) await files.save(file, JSON.stringify([...seen, spread].slice(-SPREADS_KEPT))).catch(() => {});
  return known ?? spread;
}

function isAlike(a: Spread, b: Spread): boolean {
  const massOf = (spread: Spread, token: string) => spread.reduce((sum, [it, p]) => it === token ? sum + p : sum, 0);
  const tokens = new Set([...a, ...b].map(([token]) => token));
  const distance = tokens.values().reduce((sum, token) => sum + Math.abs(massOf(a, token) - massOf(b, token)), 0) / 2;
  return distance <= TOLERANCE;
}
