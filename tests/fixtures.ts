import { mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { act } from "../agent/act.ts";
import { Beliefs } from "../agent/experience/beliefs.ts";
import { liftedPlanner } from "../agent/methods/lifted/planner.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../bridge/robot.ts";
import manifest from "../deno.json" with { type: "json" };
import { readGoal } from "../intents/goals/ground.ts";
import { Guard } from "../intents/guard.ts";
import { readYaml } from "../intents/input/parse.ts";
import { seeded } from "../intents/random.ts";
import { loadScene } from "../sim/tabletop.ts";

const sourceOf = (value) => readYaml(typeof value === "string" ? value : JSON.stringify(value), "test.yaml");

/** A scene for the built-in arm, from the entries of a scene file. */
export const sceneOf = (objects, seed = 0) => loadScene(sourceOf({ objects }), { seed }).scene;

export const goalIn = (scene, goal) => readGoal(sourceOf(goal), scene);

/** Runs the whole loop over rosbridge on a simulator's present scene. */
export async function reach(simulator, goal, { seed = 0, rules = {}, beliefs = new Beliefs(), ...options } = {}) {
  const signal = options.signal ?? new AbortController().signal;
  await using robot = await connectRobot(simulatorProfile(simulator), { signal, rules });
  const guard = new Guard(rules, robot.reach);
  const planner = liftedPlanner({ guard, beliefs, rng: seeded(seed) });
  return await act(goalIn(simulator.truth(), goal), { robot, planner, guard, yes: true, ...options, signal });
}

export const temporaryFolder = () => mkdtempDisposableSync(join(tmpdir(), "afford-"));

/** The program and arguments of `deno task ARGS`, with its permissions, and no task runner between it and a signal. */
export function affordCommand(args, root = join(import.meta.dirname, "..")) {
  const permissions = (manifest.tasks[args[0]] ?? manifest.tasks.afford).split(" ").filter((word) =>
    word.startsWith("-")
  );
  const [config, cli] = ["deno.json", "launch/cli.ts"].map((file) => join(root, file));
  return [Deno.execPath(), "run", ...permissions, "--no-prompt", "--config", config, cli, ...args];
}

/** Runs the command line in a folder of its own, where `files` are written first. `under` is a command that runs it. */
export async function afford(args, { files = {}, env = {}, under = [], root, whileRunning } = {}) {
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
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const output = new Response(process.stdout).text();
  let stderr = "";
  for await (const chunk of process.stderr.pipeThrough(new TextDecoderStream())) {
    stderr += chunk;
    whileRunning?.(stderr, process);
  }
  const [{ code }, stdout] = await Promise.all([process.status, output]);
  return { code, stdout, stderr };
}
