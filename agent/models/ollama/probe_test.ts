import assert from "node:assert/strict";
import { yesOrNo } from "../yes_no.ts";
import { connectOllama } from "./connect.ts";
import { chatMl, fakeOllama, rendered, said } from "./test_ollama.ts";

async function connect({ template = chatMl, reply = said("yes"), capabilities = [] }) {
  await using ollama = fakeOllama({
    render: ({ messages }) => rendered(template(messages)),
    chat: () => reply,
    show: () => ({ capabilities }),
  });
  return await connectOllama({ host: ollama.host, model: "tiny" });
}

const contents = (messages) => messages.map(({ content }) => content);

Deno.test("a template that loses part of a conversation is refused with what it loses", async () => {
  const flawed = [
    [(messages) => contents(messages.slice(1)).join(""), /leaves the system message out/],
    [(messages) => chatMl(messages.slice(1)), /leaves the system message out/],
    [(messages) => chatMl([messages[0], messages.at(-1)]), /leaves turns/],
    [(messages) => chatMl(messages.filter(({ role }) => role !== "assistant")), /leaves turns/],
    [(messages) => contents(messages).join("\n"), /who is speaking/],
  ];
  for (const [template, message] of flawed) {
    await assert.rejects(connect({ template }), { name: "InputError", message });
  }
});

Deno.test("a template may put the system message into the last turn", async () => {
  const template = ([system, ...turns]) =>
    turns.map(({ role, content }, index) =>
      role === "user" ? `[INST]${index === turns.length - 1 ? system.content : ""} ${content}[/INST]` : `${content}</s>`
    ).join("");
  await assert.doesNotReject(connect({ template }));
});

Deno.test("a model that thinks first is refused as such, however that shows", async () => {
  const thinkers = [
    { reply: said("", { thinking: "The user" }) },
    { reply: said("<think>\nYes, rain") },
    { reply: said("[THINK]Rain is") },
    { reply: said("Okay, the user"), capabilities: ["thinking"] },
    { reply: said("Okay, the user"), template: (messages) => `${chatMl(messages)}<seed:think>\n` },
  ];
  for (const thinker of thinkers) {
    await assert.rejects(connect(thinker), { name: "InputError", message: /tiny thinks before it answers.*instruct/ });
  }
});

Deno.test("a model that could think but answers, or that merely answers badly, is not said to think", async () => {
  const others = [
    { reply: said("**Yes**"), capabilities: ["thinking"] },
    { reply: said("Rain is"), template: (messages) => `${chatMl(messages)}<think>\n\n</think>\n` },
    { reply: said("Rain is"), template: (messages) => chatMl(messages).replaceAll("assistant\n", "<reply>") },
  ];
  for (const other of others) await assert.doesNotReject(connect(other));
});

Deno.test("a model that begins to think only at a later question is told from one that misses the answer", () => {
  const read = (token) => () => yesOrNo("test", []).read({ text: token, firstTokens: [{ token, probability: 1 }] });
  assert.throws(read("<think>"), /thinks first.*instruct/);
  assert.throws(read("Maybe"), /neither yes nor no$/);
});
