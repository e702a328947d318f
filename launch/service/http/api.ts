import { OpenAPIHono } from "@hono/zod-openapi";
import { InputError } from "../../../intents/errors.ts";
import { within } from "../../../system/deadline.ts";
import { RequestRefused } from "../errors.ts";
import { hasEnded } from "../schemas.ts";
import type { Service } from "../service.ts";
import type { Env } from "./access.ts";
import type { EventStreams, Feed } from "./events.ts";
import * as routes from "./routes.ts";

export function apiOf(service: Service, streams: EventStreams): OpenAPIHono<Env> {
  const api = new OpenAPIHono<Env>({
    defaultHook(result) {
      if (result.success) return;
      const { path, message } = result.error.issues[0]!;
      throw new InputError(`${path.join(".") || "The body"}: ${message}`, { code: "invalid_usage" });
    },
  });

  /** Answers the approval that a task waits for. */
  function decide(id: string, choice: "approve" | "decline", questionId?: string) {
    const { question } = service.task(id);
    if (question?.kind !== "approval") throw new RequestRefused("conflict", "That task is not awaiting approval.");
    service.operator.answer(questionId ?? question.id, [choice]);
    return service.task(id);
  }

  api.openapi(routes.submitTask, async (c) => {
    return c.json(await service.submit(c.req.valid("json"), c.req.valid("header")["idempotency-key"]), 202);
  });
  api.openapi(routes.listTasks, (c) => c.json(service.tasks.slice(-c.req.valid("query").limit).reverse(), 200));
  api.openapi(routes.getTask, async (c) => {
    const { id } = c.req.valid("param"), { wait } = c.req.valid("query");
    const task = wait > 0 ? await within(wait, service.ended(id)).catch(() => service.task(id)) : service.task(id);
    return c.json(task, 200);
  });
  api.openapi(routes.cancelTask, async (c) => c.json(await service.cancel(c.req.valid("param").id), 200));
  api.openapi(routes.approveTask, (c) => {
    return c.json(decide(c.req.valid("param").id, "approve", c.req.valid("json").question), 200);
  });
  api.openapi(routes.declineTask, (c) => c.json(decide(c.req.valid("param").id, "decline"), 200));
  api.openapi(routes.answerQuestion, (c) => {
    service.operator.answer(c.req.valid("param").id, c.req.valid("json").chosen);
    return c.body(null, 204);
  });
  api.openapi(routes.stop, async (c) => c.json(await service.stop(c.var.caller), 200));
  api.openapi(routes.resume, async (c) => {
    await service.resume();
    return c.json(service.health, 200);
  });
  api.openapi(routes.look, async (c) => {
    if (!service.isIdle) throw new RequestRefused("conflict", "A task is under way. Wait for its end.");
    return c.json((await service.look(c.req.raw.signal)).seen, 200);
  });
  api.openapi(routes.getHealth, (c) => c.json(service.health, 200));
  api.openapi(routes.streamEvents, (c) => streams.respond(c, feedOf(service, 0)));
  return api;
}

/** The health, the open tasks and some that have ended, and then each change. */
export const feedOf = (service: Service, pastTasks: number): Feed => (send) => {
  const { tasks } = service, past = tasks.filter(hasEnded);
  const latest = past.slice(Math.max(0, past.length - pastTasks)), open = tasks.filter((task) => !hasEnded(task));
  send({ type: "health", data: service.health });
  for (const data of [...latest, ...open]) send({ type: "task", data });
  return service.subscribe(send);
};
