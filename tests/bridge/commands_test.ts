import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { stringify } from "yaml";
import { afford } from "../fixtures.ts";
import { after, bench, BLUE, RED } from "./rig.ts";
import { isArmGoal, isGoal, slowed } from "./wire.ts";

/** A simulator that passes for hardware, and the command line with one home folder for all its commands. */
async function lab() {
  const rig = await bench({ simulator: { speed: 1, blocking: true } }), home = await Deno.makeTempDir();
  const { meshesFor: _, ...profile } = rig.profile;
  const command = (args, whileRunning?) =>
    afford(args, { files: { "arm.yaml": stringify(profile) }, env: { AFFORD_HOME: home }, whileRunning });
  const goal = `stack: [${BLUE}, ${RED}]`;
  const run = (whileRunning?) =>
    command(["run", "--robot", "arm.yaml", "--goal", goal, "--model", "none", "--yes", "--json"], whileRunning);
  /** Resolves to the command's process once its arm is on a way that it would never finish. */
  const runUntilMoving = async (start = run) => {
    const moving = Promise.withResolvers();
    let child;
    rig.wire.divert(isArmGoal, (frame, socket) => {
      socket.toBridge(slowed(frame, 10_000));
      after(rig.sim, 0.1).then(moving.resolve);
    });
    const ended = start((_, process) => child = process);
    await Promise.race([moving.promise, ended.then(({ stderr }) => assert.fail(stderr))]);
    return { child, ended };
  };
  const close = async () => {
    await rig[Symbol.asyncDispose]();
    await Deno.remove(home, { recursive: true });
  };
  const isBusy = () => rig.sim.cell.stepper.controllers.some(({ busy }) => busy);
  return { ...rig, home, command, run, runUntilMoving, isBusy, [Symbol.asyncDispose]: close };
}

Deno.test("`stop` from another terminal ends a run, which stays refused until `resume`", async () => {
  await using rig = await lab();
  const { ended } = await rig.runUntilMoving();
  const stop = await rig.command(["stop"]);
  assert.equal(stop.code, 0);
  assert.match(stop.stdout, /stopped, and at rest\.\n.*controller acknowledged/);
  const { code, stdout } = await ended;
  assert.deepEqual([code, JSON.parse(stdout).status, rig.isBusy()], [130, "stopped", false]);

  const goals = rig.wire.sent.filter(isGoal).length, refused = await rig.run();
  assert.equal(refused.code, 130, refused.stderr);
  assert.match(JSON.parse(refused.stdout).reason, /The stop is set.*afford resume/);
  assert.equal(rig.wire.sent.filter(isGoal).length, goals);
  assert.match((await rig.command(["resume"])).stdout, /lifted/);
});

Deno.test("a hang-up stops the arm and is stored; the goal of a killed run is left for `stop` to cancel", async () => {
  await using rig = await lab();
  const first = await rig.runUntilMoving();
  first.child.kill("SIGHUP");
  assert.deepEqual([(await first.ended).code, rig.isBusy()], [130, false]);
  assert.match((await rig.command(["resume"])).stdout, /It was: Stopped by SIGHUP/);

  const second = await rig.runUntilMoving();
  second.child.kill("SIGKILL");
  await second.ended;
  assert.ok(rig.isBusy());
  const hurried = await rig.command(["stop", "now", "please", "--robot"]);
  assert.match(hurried.stdout, /stopped, and at rest[^]*No afford answered[^]*The stop is set/);
  assert.match(hurried.stderr, /no profile "now"/);
  assert.ok(!rig.isBusy());
});

Deno.test("`point` records the hardware that it moves, and a motion that was not approved leaves no recording", async () => {
  await using rig = await lab();
  const point = (...flags) => rig.command(["point", RED, "--robot", "arm.yaml", ...flags]);
  assert.equal((await point()).code, 1);
  assert.deepEqual(readdirSync(`${rig.home}/recordings`), []);
  assert.equal((await point("--yes")).code, 0);
  assert.match(readdirSync(`${rig.home}/recordings`).join(), /^[^,]+\.mcap$/);
});

Deno.test("Ctrl-C during `point` says that the arm has come to rest", async () => {
  await using rig = await lab();
  const point = (whileRunning) => rig.command(["point", RED, "--robot", "arm.yaml", "--yes"], whileRunning);
  const { child, ended } = await rig.runUntilMoving(point);
  child.kill("SIGINT");
  const { code, stderr } = await ended;
  assert.deepEqual([code, rig.isBusy()], [130, false]);
  assert.match(stderr, /Stopped by Ctrl-C\. The arm is at rest\./);
});
