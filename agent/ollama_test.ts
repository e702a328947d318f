import assert from "node:assert/strict";
import { connectOllama } from "./ollama.ts";

const QUESTION = { kind: "affordance", messages: [{ role: "user", content: "Does it stay?" }], maxTokens: 1 };
const YES = { message: { content: "yes" }, done: true, done_reason: "stop", prompt_eval_count: 9, eval_count: 1 };
const never = new AbortController().signal;

/** An Ollama that has the model "tiny", and answers chats with `chat`. */
function fakeOllama(chat) {
  const chats = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/api/tags") return Response.json({ models: [{ name: "tiny:latest", digest: "abc123" }] });
    if (pathname === "/api/show") return Response.json({ capabilities: ["completion"] });
    chats.push(await request.json());
    return await chat();
  });
  const host = `127.0.0.1:${server.addr.port}`;
  const ask = async (request = QUESTION, { signal = never, ...options } = {}) =>
    await (await connectOllama({ host, model: "tiny", ...options })).complete(request, signal);
  return { host, chats, ask, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("the identity holds the digest that the server lists", async () => {
  await using ollama = fakeOllama();
  const { identity } = await connectOllama({ host: ollama.host, model: "Tiny" });
  assert.deepEqual(identity, { source: "live", name: "Tiny", digest: "abc123" });
});

Deno.test("a missing model is refused with the cure and the models that are there", async () => {
  await using ollama = fakeOllama();
  await assert.rejects(connectOllama({ host: ollama.host, model: "big" }), {
    name: "InputError",
    message: /afford ollama big.*tiny:latest/,
  });
});

Deno.test("a server that is down is refused with the cure", async () => {
  const ollama = fakeOllama();
  await ollama[Symbol.asyncDispose]();
  await assert.rejects(ollama.ask(), { name: "InputError", message: /No Ollama answers.*afford ollama/ });
});

Deno.test("a request is seeded, capped, uncut and without thinking", async () => {
  await using ollama = fakeOllama(() => Response.json(YES));
  await ollama.ask({ ...QUESTION, schema: { type: "boolean" }, seed: 7 }, { threads: 3 });
  const [{ truncate, think, format, options }] = ollama.chats;
  assert.deepEqual({ truncate, think, format }, { truncate: false, think: false, format: { type: "boolean" } });
  assert.deepEqual([options.seed, options.temperature, options.num_predict, options.num_thread], [7, 0, 1, 3]);
});

Deno.test("log-probabilities come back as probabilities", async () => {
  const top_logprobs = [{ token: "yes", logprob: Math.log(0.5) }, { token: "no", logprob: Math.log(0.25) }];
  await using ollama = fakeOllama(() => Response.json({ ...YES, logprobs: [{ top_logprobs }] }));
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
    await using ollama = fakeOllama(() => Response.json({ message: { content: "ye" }, ...ending }));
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
    await using ollama = fakeOllama(chat);
    await assert.rejects(ollama.ask(), { name: "Fault", code: "model_failed", message });
  }
});

Deno.test("a server that hangs is a fault at the deadline", async () => {
  const answer = Promise.withResolvers();
  await using ollama = fakeOllama(() => answer.promise);
  await assert.rejects(ollama.ask(QUESTION, { timeoutSeconds: 0.05 }), { code: "model_failed", message: /no reply/ });
  answer.resolve(Response.json(YES));
});

Deno.test("an abort ends the wait with its own reason", async () => {
  const [answer, stop, reason] = [Promise.withResolvers(), new AbortController(), new Error("stopped")];
  await using ollama = fakeOllama(() => {
    stop.abort(reason);
    return answer.promise;
  });
  await assert.rejects(ollama.ask(QUESTION, { signal: stop.signal }), (error) => error === reason);
  answer.resolve(Response.json(YES));
});
