import assert from "node:assert/strict";
import { Throttle } from "./throttle.ts";

const HOUR = 3_600_000;

function throttled(pace) {
  const sent = [], clock = { now: 0 }, throttle = new Throttle((frame) => sent.push(frame), () => clock.now);
  throttle.paces.set("a", pace);
  for (const frame of ["1", "2", "3", "4"]) throttle.offer(frame);
  return { sent, clock, throttle };
}

Deno.test("without a queue what comes too soon is dropped, and the least period holds", () => {
  const { sent, throttle } = throttled({ period: HOUR, queueLength: 0 });
  throttle.paces.set("b", { period: 0, queueLength: 0 });
  throttle.offer("5");
  assert.deepEqual(sent, ["1", "5"]);
});

Deno.test("a queue keeps the newest until its period has passed, on either clock", async () => {
  const { sent, clock, throttle } = throttled({ period: HOUR, queueLength: 2 });
  clock.now = HOUR / 1000;
  throttle.offer("5");
  throttle.close();
  assert.deepEqual(sent, ["1", "4"]);

  const waiting = throttled({ period: 5, queueLength: 1 });
  while (waiting.sent.at(-1) !== "4") await new Promise((resolve) => setTimeout(resolve, 5));
});

Deno.test("a message that waited for the wall clock does not hold up the next in simulated time", async () => {
  const { sent, clock, throttle } = throttled({ period: 20, queueLength: 1 });
  clock.now = 0.015;
  while (sent.at(-1) !== "4") await new Promise((resolve) => setTimeout(resolve, 1));
  clock.now = 0.02;
  throttle.offer("5");
  assert.equal(sent.at(-1), "5");
});
