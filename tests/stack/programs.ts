/** Installs the real programs that these tests need, and runs afford as a user does. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { findProgram, installOnce, runStep } from "../../system/install.ts";
import { affordCommand } from "../fixtures.ts";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Installed programs are kept here between runs. */
export const CACHE = Deno.env.get("AFFORD_TEST_CACHE") || envPaths("afford-tests", { suffix: "" }).cache;

/** The Python of a virtual environment that holds these packages. */
export async function pythonWith(name, packages) {
  const folder = join(CACHE, name);
  const python = join(folder, "bin", "python");
  await installOnce(folder, packages.join(" "), async () => {
    await runStep("python3", ["-m", "venv", folder]);
    await runStep(python, ["-m", "pip", "install", "--quiet", ...packages]);
  });
  return python;
}

/** The path of a program. If it is missing, Debian's packages for it are installed, which takes root. */
export async function debianProgram(name, packages = [name]) {
  if (!findProgram(name)) await installFromDebian(name, packages);
  return findProgram(name) ?? assert.fail(`${packages.join(" ")} did not bring ${name}`);
}

export async function installFromDebian(name, packages) {
  assert.equal(Deno.uid(), 0, `${name} is missing. Run: sudo apt-get install ${packages.join(" ")}`);
  const env = { DEBIAN_FRONTEND: "noninteractive" };
  await runStep("apt-get", ["update"], { env });
  await runStep("apt-get", ["install", "--yes", "--no-install-recommends", ...packages], { env });
}

export function freePort() {
  using listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return listener.addr.port;
}

/** Runs a command to its end. */
export async function run([program, ...args], env = {}) {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, env, stdin: "null" }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

export const afford = (args, env) => run(affordCommand(args), env);

/** Starts a server and waits until it prints something that matches `ready`. */
export async function serve([program, ...args], ready, env = {}) {
  const child = new Deno.Command(program, { args, env, stdin: "null", stdout: "piped", stderr: "piped" }).spawn();
  const printed = Promise.withResolvers();
  let output = "";
  const read = async (stream) => {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      output += text;
      if (ready.test(output)) printed.resolve(ready.exec(output));
    }
  };
  let running = true;
  const ended = Promise.all([child.status.finally(() => running = false), read(child.stdout), read(child.stderr)]);
  const match = await Promise.race([printed.promise, ended.then(() => undefined)]);
  assert.ok(match, `${args.join(" ")} ended before it was ready:\n${output}`);
  const end = async (signal) => {
    if (running) child.kill(signal);
    return (await ended)[0];
  };
  return {
    match,
    pid: child.pid,
    output: () => output,
    interrupt: () => end("SIGINT"),
    ended,
    [Symbol.asyncDispose]: () => end("SIGTERM"),
  };
}
