import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import { Fault, InputError, Stopped } from "../../../intents/errors.ts";
import { HOST, refusePort } from "../../../system/loopback.ts";
import { contractOfError } from "../../task/ending.ts";
import { REFUSAL_STATUSES, RequestRefused } from "../errors.ts";
import { SERVICE_LIMITS } from "../limits.ts";
import type { OpenService } from "../open.ts";
import { pageFiles, pageRoutes } from "../page/routes.ts";
import { authenticate, type Env, freshToken, refuseForeigners, tokenFromEnvironment } from "./access.ts";
import { apiOf } from "./api.ts";
import { EventStreams } from "./events.ts";
import { describeApi } from "./openapi.ts";

export interface ListenOptions {
  /** Default: any free port. */
  readonly port?: number | undefined;
  /** Of proxies that the page is reached through. */
  readonly origins?: readonly string[] | undefined;
  /** For programs. Without it, only the operator is served. */
  readonly token?: string;
}

export interface Server extends AsyncDisposable {
  readonly url: string;
  /** It holds the operator's token, unless that came from the environment. Show it to a person alone. */
  readonly pageUrl: string;
}

const SELF = ["'self'"], NONE = ["'none'"];

/** Serves the HTTP interface and the operator's page, on loopback. */
export function listen({ service, table }: OpenService, { port = 0, origins = [], token }: ListenOptions = {}): Server {
  const chosen = tokenFromEnvironment("AFFORD_OPERATOR_TOKEN"), operator = chosen ?? freshToken();
  if (operator === token) {
    throw new InputError("AFFORD_OPERATOR_TOKEN equals AFFORD_TOKEN, so a program could approve itself. Change one.");
  }
  const streams = new EventStreams(), api = apiOf(service, streams);
  const app = new Hono<Env>()
    .use(secureHeaders({
      strictTransportSecurity: false,
      contentSecurityPolicy: {
        defaultSrc: SELF,
        imgSrc: ["data:"],
        baseUri: NONE,
        formAction: NONE,
        frameAncestors: NONE,
      },
    }))
    .use(refuseForeigners(origins))
    .route("/", pageFiles())
    .get("/openapi.json", (c) => c.json(describeApi(api)))
    .use(authenticate({ program: token, operator }))
    .use(bodyLimit({ maxSize: SERVICE_LIMITS.bodyBytes, onError: refuseLargeBody }))
    .route("/", api)
    .route("/", pageRoutes(service, table, streams))
    .notFound((c) => replyTo(new RequestRefused("not_found", "There is no such route. See /openapi.json."), c))
    .onError(replyTo);

  const closed = new AbortController();
  let server: Deno.HttpServer<Deno.NetAddr>;
  try {
    server = Deno.serve({ hostname: HOST, port, signal: closed.signal, onListen() {} }, app.fetch);
  } catch (cause) {
    refusePort(port, cause);
  }
  const url = `http://${HOST}:${server.addr.port}`;
  return {
    url,
    pageUrl: chosen ? `${url}/` : `${url}/#${operator}`,
    async [Symbol.asyncDispose]() {
      streams.endAll();
      closed.abort();
      await server.finished;
    },
  };
}

function refuseLargeBody(): never {
  throw new RequestRefused("too_large", `The body is larger than the limit of ${SERVICE_LIMITS.bodyBytes} bytes.`);
}

function replyTo(error: Error, c: Context): Response {
  const body = (code: string, reason = error.message) => ({ status: "error", code, reason });
  if (error instanceof RequestRefused) {
    if (error.code === "unauthorized") c.header("WWW-Authenticate", "Bearer");
    return c.json(body(error.code), REFUSAL_STATUSES[error.code]);
  }
  if (error instanceof HTTPException) {
    return c.json(body("invalid_usage", `${error.message}. Send JSON, as application/json.`), error.status);
  }
  if (error instanceof InputError) return c.json(contractOfError(error), 400);
  if (error instanceof Stopped) return c.json(body("conflict"), 409);
  if (error instanceof Fault) return c.json(body(error.code), 503);
  throw error;
}
