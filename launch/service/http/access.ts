/** Who may ask for what. Any web page can reach a server on loopback, so a request's own address is checked too. */
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import type { MiddlewareHandler } from "hono";
import { InputError } from "../../../intents/errors.ts";
import { originOf } from "../../../system/loopback.ts";
import { RequestRefused } from "../errors.ts";

export interface Env {
  Variables: { caller: "a program" | "the operator" };
}

export interface Tokens {
  /** Without one, only the operator is served. */
  readonly program?: string | undefined;
  readonly operator: string;
}

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export const freshToken = (): string => randomBytes(24).toString("hex");

export function tokenFromEnvironment(name: string): string | undefined {
  const token = Deno.env.get(name)?.trim() || undefined;
  if (token === undefined || /^[!-~]+$/.test(token)) return token;
  throw new InputError(`${name} cannot stand in an HTTP header. Use printable ASCII without spaces, or unset it.`);
}

/** Loopback counts on any port, so that a tunnel works. `origins` are those of proxies. */
export function refuseForeigners(origins: readonly string[]): MiddlewareHandler {
  const allowed = origins.map(originOf), hosts = allowed.map((origin) => new URL(origin).host);
  return async ({ req }, next) => {
    const host = req.header("Host")?.toLowerCase() ?? "", origin = req.header("Origin");
    if (!LOOPBACK.includes(host.replace(/:\d+$/, "")) && !hosts.includes(host)) {
      throw new RequestRefused("forbidden", "Unknown host. Allow its origin with --allow-origin.");
    }
    if (origin !== undefined && origin !== `http://${host}` && !allowed.includes(origin)) {
      throw new RequestRefused("forbidden", "Unknown web origin. Allow it with --allow-origin.");
    }
    await next();
  };
}

const digestOf = (text: string): Uint8Array => createHash("sha256").update(text).digest();

export function authenticate({ program, operator }: Tokens): MiddlewareHandler<Env> {
  return async (context, next) => {
    const given = digestOf(/^Bearer +(\S+)$/i.exec(context.req.header("Authorization") ?? "")?.[1] ?? "");
    const is = (token: string | undefined) => token && timingSafeEqual(given, digestOf(token));
    if (is(operator)) context.set("caller", "the operator");
    else if (is(program)) context.set("caller", "a program");
    else throw new RequestRefused("unauthorized", 'Send the token as "Authorization: Bearer TOKEN".');
    await next();
  };
}

export const operatorOnly: MiddlewareHandler<Env> = async (context, next) => {
  if (context.var.caller !== "the operator") throw new RequestRefused("forbidden", "Only the operator may do this.");
  await next();
};
