import assert from "node:assert/strict";
import { SERVICE_LIMITS } from "../limits.ts";
import { EventStreams } from "./events.ts";

const GET = { req: { method: "GET" } };

function source() {
  const readers = new Set();
  const feed = (send) => (readers.add(send), { [Symbol.dispose]: () => readers.delete(send) });
  return { readers, feed, tell: (data) => readers.forEach((send) => send({ type: "n", data })) };
}

Deno.test("a reader that falls too far behind is told so and let go, and the others miss nothing", async () => {
  const streams = new EventStreams(), { readers, feed, tell } = source(), count = 2 * SERVICE_LIMITS.eventBacklog;
  const slow = streams.respond(GET, feed), prompt = streams.respond(GET, feed).text();
  for (let n = 0; n < count; n++) {
    tell({ id: n });
    if (n % 50 === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  assert.equal(readers.size, 1);
  streams.endAll();
  assert.match(await slow.text(), /^event: n\ndata: \{"id":0\}\n\nevent: overflow\ndata: \{\}\n\n$/);
  assert.deepEqual((await prompt).match(/\d+/g).map(Number), [...Array(count).keys()]);
});

Deno.test("a burst of changes to one task overflows nothing, and each of its statuses is told", async () => {
  const streams = new EventStreams(), { feed, tell } = source(), text = streams.respond(GET, feed).text();
  for (const status of ["running", "done"]) for (let n = 0; n < 1000; n++) tell({ id: "a", status, n });
  streams.endAll();
  assert.deepEqual((await text).match(/"status.*\d/g), ['"status":"running","n":999', '"status":"done","n":999']);
});

Deno.test("streams are limited in number, and one that is closed makes room", async () => {
  const streams = new EventStreams(), { readers, feed } = source();
  const [first] = Array.from({ length: SERVICE_LIMITS.eventStreams }, () => streams.respond(GET, feed));
  assert.throws(() => streams.respond(GET, feed), { code: "limit_reached" });
  await first.body.cancel();
  streams.respond(GET, feed);
  streams.endAll();
  assert.equal(readers.size, 0);
});
