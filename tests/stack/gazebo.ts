/** Runs `afford gazebo` in a network of its own, so that no test can reach a robot or be reached by one. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { Environment } from "../../launch/gazebo/environment.ts";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { CACHE, debianProgram, ROOT, run, serve } from "./programs.ts";

export const environment = new Environment(join(CACHE, "gazebo-home", "gazebo"));

/** An AFFORD_HOME that has Gazebo installed, and a network namespace that has only loopback. */
export async function gazeboLab() {
  await environment.install(console.error);
  const ip = await debianProgram("ip", ["iproute2"]);
  await using opened = new AsyncDisposableStack();
  const home = opened.use(temporaryFolder()).path;
  Deno.mkdirSync(join(home, "gazebo"));
  for (const part of ["gazebo", "ros"]) Deno.symlinkSync(join(environment.folder, part), join(home, "gazebo", part));

  const hold = `${ip} link set lo up && echo ready && exec sleep infinity`;
  const { pid } = opened.use(await serve(["unshare", "--map-root-user", "--net", "sh", "-c", hold], /ready/));
  const inside = (command) => ["nsenter", `--target=${pid}`, "--user", "--net", "--preserve-credentials", ...command];
  const env = { AFFORD_HOME: home, NO_COLOR: "1" };
  const kept = opened.move();
  return {
    home,
    run: (command) => run(inside(command), env),
    start: (args) =>
      serve(inside(affordCommand(["gazebo", ...args])), /Serving rosbridge at (\S+), in ROS domain (\d+)\n/, env),
    [Symbol.asyncDispose]: () => kept.disposeAsync(),
  };
}

/** Has the arm stack the ids, bottom first. Gives the run's result, and how far off Gazebo then has the tower. */
export async function buildTower(lab, gazebo, ids) {
  const goal = JSON.stringify({ stack: ids });
  const task = ["run", "--robot", "gazebo", "--goal", goal, "--model", "none", "--yes", "--json"];
  const { stdout, stderr } = await lab.run(affordCommand(task));
  assert.ok(stdout, stderr);
  const centres = await centresAfterASecond(lab, gazebo.match[1]);
  const offsets = ids.slice(1).map((id, level) => {
    const [upper, lower] = [centres[id], centres[ids[level]]];
    return Math.hypot(upper.x - lower.x, upper.y - lower.y, upper.z - lower.z - 0.04);
  });
  return { ...JSON.parse(stdout), offset: Math.max(...offsets) };
}

/** Gazebo's own poses, read by a client that shares nothing with the agent. */
export async function centresAfterASecond(lab, url) {
  const script = `
    import { TestClient } from ${JSON.stringify(import.meta.resolve("../../sim/test_client.ts"))};
    await using client = await TestClient.connect(Deno.args[0]);
    const { header } = await client.subscribe("/detections");
    const { msg } = await client.next(({ msg }) => msg?.header.stamp.sec > header.stamp.sec + 1);
    console.log(JSON.stringify(msg.detections.map(({ id, bbox }) => [id, bbox.center.position])));`;
  const { code, stdout, stderr } = await lab.run([Deno.execPath(), "eval", `--config=${ROOT}deno.json`, script, url]);
  assert.equal(code, 0, stderr);
  return Object.fromEntries(JSON.parse(stdout));
}
