import { gguf } from "@huggingface/gguf";
import { Template } from "@huggingface/jinja";
import { z } from "zod";
import { ollamaClient, type SpecialTokens, specialTokens, withoutBos } from "../../agent/models/ollama/client.ts";
import { serverOf } from "../../agent/models/ollama/connect.ts";
import { PROBE } from "../../agent/models/probe.ts";
import { generate, type OllamaServer, render, watched } from "../../agent/models/ollama/requests.ts";
import { messageOf } from "../../intents/errors.ts";
import type { ModelRequest } from "../../intents/ports.ts";
import type { HubFile } from "./hub.ts";
import type { Weights } from "./weights.ts";

const never = new AbortController().signal;

const ggufMetadata = z.object({ "tokenizer.chat_template": z.string().default("") });
const namedTemplates = z.array(z.object({ name: z.string(), template: z.string() }))
  .transform((templates) => templates.find(({ name }) => name === "default")?.template);
const settings = z.object({ chat_template: z.union([z.string(), namedTemplates]).nullish() });

/** Where the library transformers looks for a template, in its order. */
const TEMPLATE_FILES = ["chat_template.jinja", "chat_template.json", "tokenizer_config.json"];

/** The Jinja chat template that comes with the weights: empty if there is none, and undefined if it is unreadable. */
export async function publishedTemplate(
  { format, files }: Weights,
  download: (file: HubFile) => Promise<string>,
): Promise<string | undefined> {
  const file = format === "gguf" ? files[0] : TEMPLATE_FILES.flatMap((name) => files.filter((f) => f.path === name))[0];
  if (!file) return "";
  const path = await download(file);
  try {
    if (format === "gguf") {
      return ggufMetadata.parse((await gguf(path, { allowLocalFile: true })).metadata)["tokenizer.chat_template"];
    }
    const text = await Deno.readTextFile(path);
    return file.path.endsWith(".json") ? settings.parse(JSON.parse(text)).chat_template ?? "" : text;
  } catch (error) {
    console.error(`Could not read the chat template in ${file.path}: ${messageOf(error)}`);
  }
}

/**
 * Makes Ollama render a model's prompts as its Jinja template does. On its own, Ollama before 0.30 knows only a few
 * templates, and no version reads `chat_template.jinja`. Where this fails, the check of the model has the last word.
 */
export async function giveTemplate(url: URL, model: string, jinja: string): Promise<void> {
  const server = serverOf({ model, host: url.href });
  const rendered = await watched(server, PROBE, never, (signal) => render(server, PROBE, signal));
  try {
    const tokens = await specialTokens(url, model), published = chatTemplate(jinja, tokens);
    if (withoutBos(rendered ?? "", tokens.bos) === withoutBos(published(PROBE.messages), tokens.bos)) return;
    const template = toGoTemplate(published, await isDoubled(server, tokens.bos) ? tokens.bos : "");
    if (!template) throw new Error("it does not put the system message first and treat every turn alike");
    await ollamaClient(url).create({ model, from: model, template });
    console.error(`Gave ${model} its chat template.`);
  } catch (error) {
    console.error(`Could not translate the chat template of ${model}: ${messageOf(error)}`);
  }
}

/** Whether a prompt that begins with the BOS token gets a second one. Many files do not say, so it is counted. */
async function isDoubled(server: OllamaServer, bos: string): Promise<boolean> {
  if (bos === "") return false;
  const request = { ...PROBE, maxTokens: 1 };
  const reply = await watched(server, request, never, (signal) => generate(server, request, bos, signal));
  return reply.prompt_eval_count > 1;
}

/** The prompt for a conversation. It throws if the template refuses that conversation. */
export type ChatTemplate = (messages: ModelRequest["messages"]) => string;

/** A model's Jinja template, with thinking off. */
export function chatTemplate(jinja: string, { bos, eos }: SpecialTokens): ChatTemplate {
  const settings = { bos_token: bos, eos_token: eos, add_generation_prompt: true, enable_thinking: false };
  return (messages) => new Template(jinja).render({ ...settings, messages });
}

const SYSTEM = "SYSTEM_TEXT", USER = "USER_TEXT", ASSISTANT = "ASSISTANT_TEXT";
const system = { role: "system", content: SYSTEM } as const, user = { role: "user", content: USER } as const;
const exchange = [user, { role: "assistant", content: ASSISTANT }] as const;

/**
 * Translates a Jinja template into one of Ollama's, by what it renders and not by its source.
 * The result gives the same prompts for a system message and alternating turns, less `addedBos` at the start.
 * There is none if the template refuses or drops a message, or if what it puts around a turn depends on its place.
 */
export function toGoTemplate(template: ChatTemplate, addedBos: string): string | undefined {
  const render: ChatTemplate = (messages) => withoutBos(template(messages), addedBos);
  const pattern = new RegExp(`^(.*)${SYSTEM}(.*)${USER}(.*)${ASSISTANT}(.*)${USER}(.*)$`, "s");
  const parts = pattern.exec(render([system, ...exchange, user]));
  if (!parts) return undefined;
  const [, beforeSystem = "", afterSystem = "", afterUser = "", afterAssistant = "", ending = ""] = parts;

  const expected = (exchanges: number): string =>
    beforeSystem + SYSTEM + afterSystem + (USER + afterUser + ASSISTANT + afterAssistant).repeat(exchanges) + USER +
    ending;
  const isRegular = [0, 2, 3].every((count) =>
    render([system, ...Array.from({ length: count }, () => exchange).flat(), user]) === expected(count)
  );
  if (!isRegular) return undefined;

  const withoutSystem = render([user]).split(USER)[0]!;
  return [
    `{{ if .System }}${literal(beforeSystem)}{{ .System }}${literal(afterSystem)}`,
    `{{ else }}${literal(withoutSystem)}{{ end }}`,
    `{{ range $i, $_ := .Messages }}{{ if eq .Role "user" }}{{ .Content }}`,
    `{{ if eq (len (slice $.Messages $i)) 1 }}${literal(ending)}{{ else }}${literal(afterUser)}{{ end }}`,
    `{{ else if eq .Role "assistant" }}{{ .Content }}${literal(afterAssistant)}{{ end }}{{ end }}`,
  ].join("");
}

/** Go reads JSON's strings, and in a string even `{{` is text. */
const literal = (text: string): string => `{{ ${JSON.stringify(text)} }}`;
