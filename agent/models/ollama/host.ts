import { isIPv6 } from "node:net";
import { InputError } from "../../../intents/errors.ts";

const DEFAULT_PORT = "11434";

/** A server that listens on every interface is reached on loopback. */
const CONNECTABLE: Readonly<Record<string, string>> = { "0.0.0.0": "127.0.0.1", "[::]": "[::1]" };

/** Where an `OLLAMA_HOST` setting points, read as Ollama reads it: any of scheme, host, port and path may be absent. */
export function ollamaUrl(setting: string = Deno.env.get("OLLAMA_HOST") ?? ""): URL {
  const text = setting.replace(/^[\s"']+|[\s"']+$/g, "");
  const [, scheme, address = "", path = ""] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(text)!;
  const [, host, port] = /^(.*?)(?::(\d*))?$/s.exec(isIPv6(address) ? `[${address}]` : address)!;
  const portOrDefault = port || (scheme ? "" : DEFAULT_PORT);
  const url = URL.parse(`${scheme ?? "http"}://${host || "127.0.0.1"}:${portOrDefault}${path}`);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InputError(
      `OLLAMA_HOST is ${JSON.stringify(setting)}, which is no address. Write HOST, HOST:PORT or http://HOST:PORT.`,
    );
  }
  url.hostname = CONNECTABLE[url.hostname] ?? url.hostname;
  return url;
}

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
