import { z } from "zod";
import type { ModelReply, ModelRequest } from "../../../intents/ports.ts";
import { slowCpuSeconds } from "../limits.ts";
import { type OpenAiServer, ServerFault } from "./server.ts";

/** The fields that some server refuses, from the least missed to the most. */
const DISPENSABLE = [
  "chat_template_kwargs",
  "reasoning_effort",
  "seed",
  "top_logprobs",
  "logprobs",
  "temperature",
  "max_tokens",
] as const;

type Field = typeof DISPENSABLE[number];

/** Servers allow 20 first tokens, or else 5. */
const FIRST_TOKENS = { most: 20, few: 5 };

/** Room for a plain answer with marks around it, such as "**Yes.**". Some services take no lower limit. */
const PLAIN_ANSWER_TOKENS = 16;

const tokens = z.number().nonnegative().catch(0);

const choice = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({
    content: z.string().nullish(),
    reasoning: z.string().nullish(),
    reasoning_content: z.string().nullish(),
  }),
  logprobs: z.object({
    content: z.array(z.object({
      // llama.cpp writes the logarithm of 0 as null.
      top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number().nullable() })).nullish(),
    })).nullish(),
  }).nullish(),
});

const completion = z.object({
  model: z.string().optional(),
  created: z.number().optional(),
  system_fingerprint: z.string().nullish(),
  choices: z.tuple([choice], choice),
  usage: z.object({
    prompt_tokens: tokens,
    completion_tokens: tokens,
    completion_tokens_details: z.object({ reasoning_tokens: tokens }).nullish(),
  }).nullish(),
});

/** A reply, and what the server said beside it. */
export interface Answer extends Pick<z.infer<typeof completion>, "model" | "created" | "system_fingerprint"> {
  readonly reply: ModelReply;
  readonly hasThought: boolean;
}

/** The server will not take the request as it is written. OpenAI says 403 of log-probabilities that a model lacks. */
export const isRefusal = (error: unknown): error is ServerFault =>
  error instanceof ServerFault && [400, 403, 415, 422, 501].includes(error.status ?? 0);

/** Chat completions of one model, in the dialect that its server takes. */
export class Chat {
  readonly #refused = new Set<Field>();
  readonly #refusedSchemas = new Set<string>();

  constructor(readonly server: OpenAiServer, readonly model: string, readonly timeoutSeconds: number | undefined) {}

  /** Sends a first request until it is taken, each time without the field that the refusal names, or else the next. */
  async negotiate(request: ModelRequest, signal: AbortSignal, retries: number): Promise<Answer> {
    let first: ServerFault | undefined;
    while (true) {
      try {
        const answer = await this.send(request, signal, retries);
        if (!answer.reply.firstTokens) this.#refused.add("logprobs");
        return answer;
      } catch (error) {
        if (!isRefusal(error)) throw error;
        const left = DISPENSABLE.filter((field) => !this.#refused.has(field));
        const named = left.find((field) => error.said.toLowerCase().includes(field));
        if (!named) first ??= error;
        if (!left[0]) throw first ?? error;
        this.#refused.add(named ?? left[0]);
      }
    }
  }

  /** A schema that the server refuses is put into the prompt. Every reply is validated by its reader in any case. */
  async ask(request: ModelRequest, signal: AbortSignal): Promise<Answer> {
    const { schema, ...rest } = request, text = JSON.stringify(schema);
    if (!schema) return await this.send(request, signal);
    if (!this.#refusedSchemas.has(text)) {
      try {
        return await this.send(request, signal);
      } catch (error) {
        if (!isRefusal(error)) throw error;
      }
    }
    const rule = `\n\nReply with JSON alone, by this schema: ${text}`;
    const messages = rest.messages.map((it, index) => index === 0 ? { ...it, content: it.content + rule } : it);
    const answer = await this.send({ ...rest, messages }, signal);
    this.#refusedSchemas.add(text);
    return answer;
  }

  async send(request: ModelRequest, signal: AbortSignal, retries?: number): Promise<Answer> {
    const started = performance.now(), seconds = this.timeoutSeconds ?? slowCpuSeconds(request);
    const { choices: [{ message, logprobs, finish_reason }], usage, ...origin } = await this.server
      .chat(this.#bodyOf(request), completion, { signal, seconds, retries });
    const firstTokens = logprobs?.content?.[0]?.top_logprobs
      ?.map(({ token, logprob }) => ({ token, probability: Math.exp(logprob ?? -Infinity) }));
    const reply = {
      // A model that is not held to a schema likes to put its JSON into a Markdown block.
      text: (message.content ?? "").replace(/^\s*```\w*\n(.*)```\s*$/s, "$1"),
      complete: finish_reason === "stop",
      ...request.probabilities && firstTokens?.length && { firstTokens },
      promptTokens: usage?.prompt_tokens ?? 0,
      replyTokens: usage?.completion_tokens ?? 0,
      seconds: (performance.now() - started) / 1000,
    };
    const thought = (message.reasoning ?? message.reasoning_content)?.trim();
    return { ...origin, reply, hasThought: Boolean(thought || usage?.completion_tokens_details?.reasoning_tokens) };
  }

  #bodyOf({ messages, maxTokens, schema, temperature = 0, seed = 0, probabilities }: ModelRequest): object {
    const takes = (field: Field) => !this.#refused.has(field);
    const limit = takes("logprobs") ? maxTokens : Math.max(maxTokens, PLAIN_ANSWER_TOKENS);
    const top_logprobs = takes("top_logprobs") ? FIRST_TOKENS.most : FIRST_TOKENS.few;
    return {
      model: this.model,
      messages: messages.map(messageOf),
      // Ollama knows only the old name, and OpenAI's newer models only the new one.
      [takes("max_tokens") ? "max_tokens" : "max_completion_tokens"]: limit,
      ...takes("temperature") && { temperature },
      ...takes("seed") && { seed },
      // Each of these turns thinking off on some servers.
      ...takes("reasoning_effort") && { reasoning_effort: "none" },
      ...takes("chat_template_kwargs") && { chat_template_kwargs: { enable_thinking: false } },
      ...probabilities && takes("logprobs") && { logprobs: true, top_logprobs },
      ...schema && { response_format: { type: "json_schema", json_schema: { name: "reply", schema } } },
    };
  }
}

function messageOf({ role, content, images = [] }: ModelRequest["messages"][number]): object {
  const pictures = images.map((jpeg) => ({ type: "image_url", image_url: { url: `data:image/jpeg;base64,${jpeg}` } }));
  return { role, content: images.length === 0 ? content : [...pictures, { type: "text", text: content }] };
}
