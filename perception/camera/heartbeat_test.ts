import assert from "node:assert/strict";
import { Heartbeat } from "./heartbeat.ts";

/** A camera that has run for 5 s, and when its last frame arrived. */
function running({ gap, latency = 0, pause = 0 }) {
  const heartbeat = new Heartbeat();
  let taken = 0;
  for (let frame = 0; taken < 5; frame++) {
    taken += frame === 5 ? gap + pause : gap;
    heartbeat.beat(taken, taken + latency);
  }
  return { heartbeat, arrived: taken + latency };
}

Deno.test("a steady camera is missed after a third of a second, and its latency does not count", () => {
  for (const latency of [0, 0.45]) {
    const { heartbeat, arrived } = running({ gap: 1 / 30, latency });
    assert.equal(heartbeat.isOverdue(arrived + 0.25), false);
    assert.equal(heartbeat.isOverdue(arrived + 0.35), true);
  }
});

Deno.test("a camera that has paused before may pause again, and a slow one may miss two frames", () => {
  const uneven = running({ gap: 1 / 30, pause: 0.4 }), slow = running({ gap: 0.7 });
  assert.equal(uneven.heartbeat.isOverdue(uneven.arrived + 0.6), false);
  assert.equal(uneven.heartbeat.isOverdue(uneven.arrived + 0.9), true);
  assert.equal(slow.heartbeat.isOverdue(slow.arrived + 2), false);
  assert.equal(slow.heartbeat.isOverdue(slow.arrived + 2.2), true);
});

Deno.test("an outage earns a camera no patience, and frames that keep arriving stale are no sign of life", () => {
  const back = running({ gap: 1 / 30, pause: 3 }), stale = running({ gap: 1 / 30 });
  assert.equal(back.heartbeat.isOverdue(back.arrived + 0.35), true);
  for (let i = 1; i <= 30; i++) stale.heartbeat.beat(stale.arrived + i / 1000, stale.arrived + i / 20);
  assert.equal(stale.heartbeat.isOverdue(stale.arrived + 1.5), true);
});
