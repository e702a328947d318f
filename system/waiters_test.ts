import assert from "node:assert/strict";
import { Waiters } from "./waiters.ts";

Deno.test("a wait gives what its check finds when it is woken", async () => {
  const waiters = new Waiters();
  const inbox: string[] = [];
  const waiting = waiters.until(() => inbox.pop(), { seconds: 600 });
  inbox.push("message");
  waiters.wake();
  assert.equal(await waiting, "message");
});

Deno.test("a wait ends with nothing when the time is up, and progress renews it", async () => {
  let asked = 0;
  assert.equal(await new Waiters().until(() => false, { seconds: 0.04, progressed: () => ++asked <= 5 }), undefined);
  assert.equal(asked, 7);
});

Deno.test("a wait throws the reason of its signal", async () => {
  const controller = new AbortController();
  const waiting = new Waiters().until(() => false, { seconds: 600, signal: controller.signal });
  controller.abort(new RangeError());
  await assert.rejects(waiting, RangeError);
});
