import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { hasEnded } from "../../launch/service/schemas.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { isGoal, Wire } from "../bridge/wire.ts";
import { affordCommand, sceneOf, temporaryFolder } from "../fixtures.ts";
import { freePort, run, serve } from "../stack/programs.ts";

export const PROGRAM = "token-of-a-program", OPERATOR = "token-of-the-operator";
export const BLOCKS = ["red", "green", "blue"].map((id) => ({ id, label: `${id} block` }));
export const stack = (...ids) => ({ goal: { stack: ids } });

export async function eventually(read, holds = Boolean) {
  for (let tries = 0, value;; tries++) {
    if (holds(value = await read())) return value;
    if (tries > 3000) throw new Error(`Gave up waiting, at ${JSON.stringify(value)}`);
    await sleep(20);
  }
}

/**
 * `afford serve` in a process of its own, on a simulator in this one, so that a test sees every goal that is sent.
 * With `armSpeed`, a share of the arm's full speed, it runs in real time.
 */
export async function served(
  { flags = [], objects = BLOCKS, armSpeed, timeouts, model = "none", env: more = {} } = {},
) {
  await using opened = new AsyncDisposableStack();
  const home = opened.use(temporaryFolder()).path, robot = join(home, "robot.yaml");
  const sim = opened.use(await startSimulator({ scene: sceneOf(objects), speed: armSpeed ? 1 : "max" }));
  const wire = opened.use(await Wire.to(sim.url));
  const profile = simulatorProfile({ url: wire.url, arm: { ...sim.arm, speed: armSpeed ?? sim.arm.speed } });
  writeFileSync(robot, JSON.stringify({ ...profile, timeouts: { ...profile.timeouts, claim: 0.02, ...timeouts } }));
  const tokens = { AFFORD_TOKEN: PROGRAM, AFFORD_OPERATOR_TOKEN: OPERATOR };
  const env = { AFFORD_HOME: home, OLLAMA_HOST: `127.0.0.1:${freePort()}`, NO_COLOR: "1", ...tokens, ...more };
  const args = ["serve", "--robot", robot, "--model", model, "--port", "0", ...flags];

  const rig = {
    home,
    sim,
    wire,
    args,
    async start() {
      rig.process = await serve(affordCommand(args), /Serving: (\S+)\n/, env);
      rig.url = rig.process.match[1];
    },
    async kill() {
      Deno.kill(rig.process.pid, "SIGKILL");
      await rig.process.ended;
    },
    /** Another command on the same machine. */
    afford: (...args) => run(affordCommand(args), env),
    goalsSent: () => wire.sent.filter(isGoal).length,
    supportsOf: (id) => sim.truth().objects.find((object) => object.id === id).supports,
    async call(method, path, { token = PROGRAM, body, headers } = {}) {
      const response = await fetch(rig.url + path, {
        method,
        headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json", ...headers },
        body: typeof body === "object" ? JSON.stringify(body) : body,
      });
      const text = await response.text();
      return { status: response.status, body: text && JSON.parse(text) };
    },
    get: async (path) => (await rig.call("GET", path)).body,
    submit: async (body, key) =>
      (await rig.call("POST", "/tasks", { body, headers: key && { "Idempotency-Key": key } })).body,
    ended: ({ id }) => eventually(() => rig.get(`/tasks/${id}?wait=1`), hasEnded),
    asking: ({ id }) => eventually(() => rig.get(`/tasks/${id}`), ({ question }) => question),
    becomes: (status) => eventually(() => rig.get("/health"), (health) => health.status === status),
    /** Resolves once another goal has been sent. */
    inMotion() {
      const sent = rig.goalsSent();
      return eventually(rig.goalsSent, (now) => now > sent);
    },
  };
  await rig.start();
  opened.defer(() => rig.process[Symbol.asyncDispose]());
  const kept = opened.move();
  return Object.assign(rig, { [Symbol.asyncDispose]: () => kept.disposeAsync() });
}
