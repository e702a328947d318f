/** The way to a server that speaks OpenAI's API. The key does not leave this file, even if the server echoes it. */
import OpenAI, { APIConnectionError, APIError } from "openai";
import { z } from "zod";
import { abridged, Fault, InputError } from "../../../intents/errors.ts";
import { describeTimeout } from "../limits.ts";

/** With the library's pauses, these outlast about 15 s of failures, or five waits that the server asks for. */
const RETRIES = 5;

/** A shorter key, such as "ollama", is a stand-in for none, and may well be a word of an honest reply. */
const SHORTEST_SECRET = 8;

const CURES: Readonly<Record<number, string>> = {
  401: "Check OPENAI_API_KEY.",
  403: "Check that OPENAI_API_KEY may use this model.",
  404: "Check the model's name, and that OPENAI_BASE_URL ends as the server wants, usually in /v1.",
  429: "Check the account's quota and rate limit, or lower AFFORD_LLM_CONCURRENCY.",
};

export class ServerFault extends Fault {
  /** `status` is that of HTTP, if the server answered, and `said` is its reason. */
  constructor(url: string, readonly said: string, readonly status?: number) {
    const cure = CURES[status ?? 0] ?? "Check OPENAI_BASE_URL, and the server's log.";
    super("model_failed", `The model server at ${url} failed: ${abridged(said).replace(/\.$/, "")}`, { cure });
  }
}

export interface CallOptions {
  readonly signal: AbortSignal;
  /** For all tries together. */
  readonly seconds: number;
  readonly retries?: number | undefined;
}

export class OpenAiServer {
  readonly url: string;
  readonly #key = keyOf(Deno.env.get("OPENAI_API_KEY"));
  readonly #client: OpenAI;

  constructor(address = Deno.env.get("OPENAI_BASE_URL")) {
    this.url = urlOf(address);
    this.#client = new OpenAI({
      baseURL: this.url,
      // The library insists on a key, and local servers need none.
      apiKey: this.#key ?? "none",
      defaultHeaders: this.#key ? {} : { authorization: null },
      adminAPIKey: null,
      logLevel: "off",
      // A redirect would take the prompt to a server that the user has not named.
      fetchOptions: { redirect: "manual" },
    });
  }

  chat<T>(body: object, reply: z.ZodType<T>, options: CallOptions): Promise<T> {
    const params = body as OpenAI.ChatCompletionCreateParamsNonStreaming;
    return this.#call((settings) => this.#client.chat.completions.create(params, settings), reply, options);
  }

  models<T>(list: z.ZodType<T>, options: CallOptions): Promise<T> {
    return this.#call(async (settings) => (await this.#client.models.list(settings)).data, list, options);
  }

  /** A failure is a `ServerFault`. It has no `cause`, since that would hold the server's own words. */
  async #call<T>(
    send: (settings: OpenAI.RequestOptions) => Promise<unknown>,
    schema: z.ZodType<T>,
    { signal, seconds, retries = RETRIES }: CallOptions,
  ): Promise<T> {
    const timeout = seconds * 1000, late = AbortSignal.timeout(timeout);
    try {
      const reply = await send({ signal: AbortSignal.any([signal, late]), timeout, maxRetries: retries });
      const hide = (_: string, value: unknown) => typeof value === "string" ? this.#hidden(value) : value;
      const hasSecret = this.#key !== undefined && this.#key.length >= SHORTEST_SECRET;
      return schema.parse(hasSecret ? JSON.parse(JSON.stringify(reply), hide) : reply);
    } catch (error) {
      signal.throwIfAborted();
      if (late.aborted) throw new ServerFault(this.url, describeTimeout(seconds));
      if (error instanceof APIConnectionError) throw new ServerFault(this.url, "it does not answer");
      if (!(error instanceof APIError)) throw new ServerFault(this.url, "its reply was malformed or cut short");
      // Services quote a part of a key that they refuse.
      const said = error.status === 401 ? "401 it refused the key" : this.#hidden(error.message);
      throw new ServerFault(this.url, said, error.status);
    }
  }

  #hidden(text: string): string {
    if (!this.#key) return text;
    const forms = [this.#key, JSON.stringify(this.#key).slice(1, -1), encodeURIComponent(this.#key)];
    return forms.reduce((text, form) => text.replaceAll(form, "[key]"), text);
  }
}

/** A setting that is refused is not quoted, since it may hold a secret. */
function urlOf(address: string | undefined): string {
  const example = "such as http://127.0.0.1:8080/v1";
  if (!address?.trim()) {
    throw new InputError(`An openai: model has no default server. Set OPENAI_BASE_URL to yours, ${example}.`, {
      code: "model_unavailable",
    });
  }
  const url = URL.parse(address);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(`OPENAI_BASE_URL is no address. Write it in full, ${example}.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new InputError("OPENAI_BASE_URL may hold no user, password or query. Give a key in OPENAI_API_KEY.");
  }
  return url.origin + url.pathname.replace(/\/+$/, "");
}

function keyOf(setting: string | undefined): string | undefined {
  const key = setting?.trim();
  if (key && !/^[ -~]+$/.test(key)) throw new InputError("OPENAI_API_KEY holds a line break or is not ASCII.");
  return key || undefined;
}
