import assert from "node:assert/strict";
import { connectOllama, modelOn, serverOf } from "./connect.ts";
import { chatMl, fakeOllama, rendered, said } from "./test_ollama.ts";

const QUESTION = { kind: "affordance", messages: [{ role: "user", content: "Does it stay?" }], maxTokens: 1 };
const YES = { message: { content: "yes" }, done: true, done_reason: "stop", prompt_eval_count: 9, eval_count: 1 };
const never = new AbortController().signal;

/** An Ollama with these handlers, whose model is asked without being checked first. */
function ollamaThat(handlers) {
  const ollama = fakeOllama(handlers);
  async function ask(request = QUESTION, { signal = never, ...options } = {}) {
    const model = await modelOn(serverOf({ host: ollama.host, model: "tiny", ...options }));
    return await model.complete(request, signal);
  }
  return { ...ollama, ask };
}

Deno.test("the identity holds the digest that the server lists", async () => {
  await using ollama = ollamaThat();
  const { identity } = await connectOllama({ host: ollama.host, model: "Tiny" });
  assert.deepEqual(identity, { source: "live", name: "Tiny", digest: "abc123" });
});

Deno.test("a missing model is refused with the cure and the models that are there", async () => {
  await using ollama = ollamaThat();
  await assert.rejects(connectOllama({ host: ollama.host, model: "big" }), {
    name: "InputError",
    message: /afford ollama big.*tiny:latest/,
  });
});

Deno.test("a server that is down is refused with the cure", async () => {
  const ollama = ollamaThat();
  await ollama[Symbol.asyncDispose]();
  await assert.rejects(ollama.ask(), { name: "InputError", message: /No Ollama answers.*afford ollama/ });
});

Deno.test("a request is seeded, capped, uncut and without thinking", async () => {
  await using ollama = ollamaThat({ chat: () => YES });
  await ollama.ask({ ...QUESTION, seed: 7 }, { threads: 3 });
  const [{ truncate, think, options }] = ollama.requests.chat;
  assert.deepEqual({ truncate, think }, { truncate: false, think: false });
  assert.deepEqual([options.seed, options.temperature, options.num_predict, options.num_thread], [7, 0, 1, 3]);
});

const SCHEMA = { type: "object", properties: { move: {}, in: {} } };
const generate = () => ({ response: "{}", done: true, done_reason: "stop" });

Deno.test("a request with a schema is generated raw from the rendered prompt, with its keys in order", async () => {
  await using ollama = ollamaThat({ generate });
  assert.equal((await ollama.ask({ ...QUESTION, schema: SCHEMA, maxTokens: 30 })).text, "{}");
  const [{ raw, prompt, format, options }] = ollama.requests.generate;
  assert.deepEqual([raw, prompt, options.num_predict], [true, chatMl(QUESTION.messages), 30]);
  assert.deepEqual(Object.keys(format.properties), ["move", "in"]);
  assert.equal(ollama.requests.chat, undefined);
});

Deno.test("a raw prompt keeps its BOS token only where the tokenizer adds none", async () => {
  for (const [adds, prompt] of [[true, "Hello"], [false, "<start>Hello"]]) {
    const show = ({ verbose }) => ({
      model_info: {
        "tokenizer.ggml.add_bos_token": adds,
        "tokenizer.ggml.bos_token_id": 1,
        "tokenizer.ggml.tokens": verbose ? ["<pad>", "<start>"] : null,
      },
    });
    await using ollama = ollamaThat({ generate, show, render: () => rendered("<start>Hello") });
    await ollama.ask({ ...QUESTION, schema: SCHEMA });
    assert.equal(ollama.requests.generate[0].prompt, prompt);
  }
});

Deno.test("a server that does not tell its prompt gets the schema in a chat", async () => {
  await using ollama = ollamaThat({ render: () => said("{"), chat: () => said("{}") });
  assert.equal((await ollama.ask({ ...QUESTION, schema: SCHEMA })).text, "{}");
  assert.deepEqual(ollama.requests.chat[0].format, SCHEMA);
});

Deno.test("log-probabilities come back as probabilities", async () => {
  const top_logprobs = [{ token: "yes", logprob: Math.log(0.5) }, { token: "no", logprob: Math.log(0.25) }];
  await using ollama = ollamaThat({ chat: () => ({ ...YES, logprobs: [{ top_logprobs }] }) });
  const { seconds: _, ...reply } = await ollama.ask({ ...QUESTION, probabilities: true });
  assert.deepEqual(reply, {
    text: "yes",
    complete: true,
    firstTokens: [{ token: "yes", probability: 0.5 }, { token: "no", probability: 0.25 }],
    promptTokens: 9,
    replyTokens: 1,
  });
});

Deno.test("a reply that was cut off is not complete", async () => {
  for (const ending of [{ done: true, done_reason: "length" }, { done: false }]) {
    await using ollama = ollamaThat({ chat: () => ({ message: { content: "ye" }, ...ending }) });
    assert.equal((await ollama.ask()).complete, false);
  }
});

Deno.test("an error or a malformed reply is a fault that gives the reason", async () => {
  const failures = [
    [() => Response.json({ error: "out of memory" }, { status: 500 }), /out of memory/],
    [() => new Response("<h1>Bad gateway</h1>", { status: 502 }), /HTTP 502/],
    [() => Response.json({ ...YES, message: { content: 1 } }), /malformed/],
    [() => new Response('{"message":'), /JSON/],
  ];
  for (const [chat, message] of failures) {
    await using ollama = ollamaThat({ chat });
    await assert.rejects(ollama.ask(), { name: "Fault", code: "model_failed", message });
  }
});

Deno.test("a server that hangs is a fault at the deadline", async () => {
  const answer = Promise.withResolvers();
  await using ollama = ollamaThat({ chat: () => answer.promise });
  await assert.rejects(ollama.ask(QUESTION, { timeoutSeconds: 0.05 }), { code: "model_failed", message: /no reply/ });
  answer.resolve(Response.json(YES));
});

Deno.test("an abort ends the wait with its own reason", async () => {
  const [answer, stop, reason] = [Promise.withResolvers(), new AbortController(), new Error("stopped")];
  await using ollama = ollamaThat({
    chat() {
      stop.abort(reason);
      return answer.promise;
    },
  });
  await assert.rejects(ollama.ask(QUESTION, { signal: stop.signal }), (error) => error === reason);
  answer.resolve(Response.json(YES));
});

Deno.test("a model sees if its server says so, and its images are sent with and without a schema", async () => {
  await using ollama = ollamaThat({ generate: () => ({ ...YES, response: "{}" }) });
  const sees = async (options) =>
    (await connectOllama({ host: ollama.host, model: "tiny", ...options })).supports.images;
  assert.deepEqual([await sees(), await sees({ textOnly: true }), ollama.requests.show.length], [false, false, 1]);
  ollama.handlers.show = () => ({ capabilities: ["completion", "vision"] });
  assert.equal(await sees(), true);

  const images = [btoa("a picture")], messages = [{ role: "user", content: "What is it?", images }];
  for (const rest of [{}, { schema: {} }]) await ollama.ask({ ...QUESTION, messages, ...rest });
  const { chat, render, generate } = ollama.requests;
  assert.deepEqual([chat.at(-1).messages, render.at(-1).messages, generate.at(-1).images], [
    messages,
    messages,
    images,
  ]);
});

Deno.test("a redirect does not take a prompt to another server", async () => {
  await using other = ollamaThat();
  await using ollama = ollamaThat({ chat: () => Response.redirect(`http://${other.host}/api/chat`, 307) });
  await assert.rejects(ollama.ask(), { code: "model_failed", message: /HTTP 307/ });
  assert.deepEqual(other.requests, {});
});
