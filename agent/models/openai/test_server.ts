type Body = Record<string, unknown> & { readonly messages: readonly { readonly content: unknown }[] };
type Handler = (body: Body, request: Request) => Response | object | undefined | Promise<Response | object | undefined>;

export const NO_FILES = { load: () => Promise.resolve(undefined), save: () => Promise.resolve() };

/** `odds` are the probabilities of its first token. */
export function completion(content: string, odds?: Record<string, number>, rest: object = {}): object {
  const top_logprobs = Object.entries(odds ?? {}).map(([token, p]) => ({ token, logprob: Math.log(p) }));
  const logprobs = odds ? { content: [{ top_logprobs }] } : null;
  return {
    model: "tiny",
    created: 1000,
    choices: [{ message: { content }, finish_reason: "stop", logprobs }],
    ...rest,
  };
}

export const refusal = (status: number, message: string, headers = {}): Response =>
  Response.json({ error: { message } }, { status, headers: { "retry-after-ms": "1", ...headers } });

/** A server with OpenAI's API on loopback. Where `chat` gives nothing, it says yes. `bodies` holds what it was asked. */
export function fakeServer(chat: Handler = () => undefined) {
  const bodies: Body[] = [], state = { chat, models: [{ id: "tiny" }] as object[] };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    if (request.url.endsWith("/v1/models")) return Response.json({ data: state.models });
    const body: Body = await request.json();
    bodies.push(body);
    const odds = body.logprobs ? { yes: 0.9, no: 0.1 } : undefined;
    const reply = await state.chat(body, request) ?? completion("yes", odds);
    return reply instanceof Response ? reply : Response.json(reply);
  });
  const url = `http://127.0.0.1:${server.addr.port}/v1`;
  return Object.assign(state, { url, bodies, [Symbol.asyncDispose]: () => server.shutdown() });
}
