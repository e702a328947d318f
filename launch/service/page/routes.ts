import { Hono } from "hono";
import { drawPicture } from "../../../telemetry/picture.ts";
import { type Env, operatorOnly } from "../http/access.ts";
import { feedOf } from "../http/api.ts";
import type { EventStreams } from "../http/events.ts";
import type { ServiceEvent } from "../schemas.ts";
import type { Service } from "../service.ts";
import type { Layer, LiveTable } from "./live_table.ts";

export type PageEvent = ServiceEvent | Layer | { readonly type: "picture"; readonly data: string };

const PAST_TASKS_SHOWN = 30;

const TYPES = { html: "text/html", css: "text/css", js: "text/javascript" };

/** They are the same for everybody, and hold no secret. */
export function pageFiles(): Hono {
  const app = new Hono(), folder = new URL("./public/", import.meta.url);
  for (const { name } of Deno.readDirSync(folder)) {
    const type = TYPES[name.split(".").at(-1) as keyof typeof TYPES];
    const headers = { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-cache" };
    if (!type) continue;
    app.get(name === "index.html" ? "/" : `/${name}`, async (c) => {
      return c.body(await Deno.readTextFile(new URL(name, folder)), 200, headers);
    });
  }
  return app;
}

/** All that the page shows comes in one stream, since a browser has few connections and the stop must find one free. */
export function pageRoutes(service: Service, table: LiveTable, streams: EventStreams): Hono<Env> {
  return new Hono<Env>().get("/page/events", operatorOnly, (c) =>
    streams.respond(c, (send) => {
      const subscriptions = new DisposableStack();
      let shown: unknown;
      const showPicture = () => {
        const { picture } = service.operator;
        if (picture !== shown) send({ type: "picture", data: picture ? String(drawPicture(picture)) : "" });
        shown = picture;
      };
      subscriptions.use(
        feedOf(service, PAST_TASKS_SHOWN)((event) => {
          send(event);
          showPicture();
        }),
      );
      subscriptions.use(table.watch(send));
      return subscriptions;
    }));
}
