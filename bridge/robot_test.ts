import assert from "node:assert/strict";
import { profileWith } from "./profile/test_profile.ts";
import { RosRobot } from "./robot.ts";

Deno.test("the wait for a photograph ends when its signal aborts", async () => {
  const camera = { checks: { photograph: () => new Promise(() => {}) } };
  const io = { profile: profileWith({}), camera };
  const robot = new RosRobot({ io }, { signal: new AbortController().signal }), asking = new AbortController();
  const asked = robot.photograph(asking.signal);
  asking.abort(new Error("given up"));
  await assert.rejects(asked, /given up/);
});
