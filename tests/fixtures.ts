import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Agent } from "../agent/agent.ts";
import { taskOf } from "../agent/task.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../bridge/robot.ts";
import manifest from "../deno.json" with { type: "json" };
import { readGoal } from "../intents/goals/ground.ts";
import { readYaml } from "../intents/input/parse.ts";
import { loadScene } from "../sim/tabletop.ts";

const sourceOf = (value) => readYaml(typeof value === "string" ? value : JSON.stringify(value), "test.yaml");

/** A scene for the built-in arm, from the entries of a scene file. */
export const sceneOf = (objects, seed = 0) => loadScene(sourceOf({ objects }), { seed }).scene;

export const goalIn = (scene, goal) => readGoal(sourceOf(goal), scene);

/** Runs the whole loop over rosbridge on a simulator's present scene. */
export async function reach(simulator, goal, { rules = {}, signal = new AbortController().signal, ...options } = {}) {
  await using robot = await connectRobot(simulatorProfile(simulator), { signal, rules });
  return await new Agent({ robot, yes: true, ...options, signal }).run(taskOf(sourceOf(goal)));
}

export const temporaryFolder = () => mkdtempDisposableSync(join(tmpdir(), "afford-"));

/** The program and arguments of `deno task ARGS`, with its permissions, and no task runner between it and a signal. */
export function affordCommand(args, root = join(import.meta.dirname, "..")) {
  const words = (manifest.tasks[args[0]] ?? manifest.tasks.afford).split(" ");
  const permissions = words.filter((word) => word.startsWith("-")), entry = words.find((word) => word.endsWith(".ts"));
  const [config, cli] = ["deno.json", entry].map((file) => join(root, file));
  return [Deno.execPath(), "run", ...permissions, "--no-prompt", "--config", config, cli, ...args];
}

/** Runs the command line in a folder of its own, where `files` are written first. `under` is a command that runs it. */
export async function afford(args, { files = {}, env = {}, under = [], root, input, whileRunning } = {}) {
  await using noOllama = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    () => new Response(null, { status: 404 }),
  );
  using folder = temporaryFolder();
  const cwd = folder.path, [program, ...rest] = [...under, ...affordCommand(args, root)];
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  const process = new Deno.Command(program, {
    args: rest,
    cwd,
    env: { AFFORD_HOME: `${cwd}/home`, OLLAMA_HOST: `127.0.0.1:${noOllama.addr.port}`, NO_COLOR: "1", ...env },
    stdin: input === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  if (input !== undefined) new Response(input).body.pipeTo(process.stdin).catch(() => {});
  const output = new Response(process.stdout).text();
  let stderr = "";
  for await (const chunk of process.stderr.pipeThrough(new TextDecoderStream())) {
    stderr += chunk;
    whileRunning?.(stderr, process);
  }
  const [{ code }, stdout] = await Promise.all([process.status, output]);
  return { code, stdout, stderr };
}
