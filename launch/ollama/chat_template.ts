import { gguf } from "@huggingface/gguf";
import { z } from "zod";
import { ollamaClient, specialTokens, withoutBos } from "../../agent/models/ollama/client.ts";
import { serverOf } from "../../agent/models/ollama/connect.ts";
import { PROBE } from "../../agent/models/ollama/probe.ts";
import { generate, type OllamaServer, render, watched } from "../../agent/models/ollama/requests.ts";
import { messageOf } from "../../intents/errors.ts";
import { chatTemplate, toGoTemplate } from "./go_template.ts";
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
  return (await watched(server, request, never, (signal) => generate(server, request, bos, signal))).prompt_eval_count >
    1;
}
