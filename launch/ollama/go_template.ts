/** Translates a Jinja chat template into Ollama's Go templates, by what it renders and not by its source. */
import { Template } from "@huggingface/jinja";
import { type SpecialTokens, withoutBos } from "../../agent/models/ollama/client.ts";
import type { ModelRequest } from "../../intents/ports.ts";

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
 * A Go template that gives the same prompts for a system message and alternating turns, less `addedBos` at the start.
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
