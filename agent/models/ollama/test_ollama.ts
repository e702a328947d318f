import type { ModelRequest } from "../../../intents/ports.ts";

type Messages = ModelRequest["messages"];
type Body = Record<string, unknown> & { readonly messages: Messages };
type Handler = (body: Body) => Response | object | Promise<Response | object>;

export const chatMl = (messages: Messages): string =>
  messages.map(({ role, content }) => `<|im_start|>${role}\n${content}<|im_end|>\n`).join("") +
  "<|im_start|>assistant\n";

export const said = (content: string, rest = {}): object => ({
  message: { content, ...rest },
  done: true,
  done_reason: "stop",
});

/**
 * An Ollama on loopback with one sound model, "tiny". Each handler replaces the endpoint of its name. `render` stands
 * for a chat that is only rendered, and `requests` holds the bodies that each has had.
 */
export function fakeOllama(overrides: Record<string, Handler> = {}, port = 0) {
  const handlers: Record<string, Handler> = {
    version: () => ({ version: "0.24.0" }),
    tags: () => ({ models: [{ name: "tiny:latest", digest: "abc123" }] }),
    show: () => ({ capabilities: ["completion"] }),
    render: ({ messages }) => rendered(chatMl(messages)),
    chat: () => said("yes"),
    ...overrides,
  };
  const requests: Record<string, Body[]> = {};
  const server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    const body: Body = await request.json().catch(() => ({}));
    const name = body._debug_render_only ? "render" : new URL(request.url).pathname.split("/")[2]!;
    (requests[name] ??= []).push(body);
    const reply = await handlers[name]?.(body) ?? new Response(null, { status: 404 });
    return reply instanceof Response ? reply : Response.json(reply);
  });
  return { host: `127.0.0.1:${server.addr.port}`, handlers, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}

export const rendered = (prompt: string): object => ({ _debug_info: { rendered_template: prompt } });
