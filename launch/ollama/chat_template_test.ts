import assert from "node:assert/strict";
import { chatTemplate, toGoTemplate } from "./chat_template.ts";

const translate = (jinja, addedBos = "") => toGoTemplate(chatTemplate(jinja, { bos: "<s>", eos: "</s>" }), addedBos);
const TURNS = "{% for m in messages %}<{{ m.role }}>{{ m.content }}{{ eos_token }}{% endfor %}<assistant>";

Deno.test("the translation turns thinking off", () => {
  const template = translate(`${TURNS}{% if enable_thinking is false %}<think></think>{% else %}<think>{% endif %}`);
  assert.ok(template.includes('{{ "</s><assistant><think></think>" }}{{ else }}{{ "</s><assistant>" }}'), template);
});

Deno.test("the translation keeps the BOS token unless the tokenizer adds it", () => {
  assert.match(translate(`{{ bos_token }}${TURNS}`), /"<s><system>".*"<s><user>"/);
  assert.match(translate(`{{ bos_token }}${TURNS}`, "<s>"), /"<system>".*"<user>"/);
});

Deno.test("a template that drops messages or numbers its turns has no translation", () => {
  const irregular = [
    TURNS.replace("in messages", "in messages[1:]"),
    TURNS.replace("in messages", "in messages[-4:]"),
    TURNS.replace("{{ m.role }}", "{{ loop.index }}"),
  ];
  for (const jinja of irregular) assert.equal(translate(jinja), undefined, jinja);
});
