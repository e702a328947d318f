import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { ollamaVersion } from "../../agent/models/ollama/client.ts";
import { isLoopback } from "../../agent/models/ollama/host.ts";
import { InputError } from "../../intents/errors.ts";
import { parse, readYaml } from "../../intents/input/parse.ts";
import { homePath, readHomeFile, saveHomeFile } from "../../system/home.ts";
import {
  findConda,
  findProgram,
  HOW_TO_GET_CONDA,
  installFromCondaForge,
  installOnce,
  lastLines,
} from "../../system/install.ts";

const PACKAGE = "ollama=0.24";
const STARTED_FILE = "ollama/started.json";
const POLL_MILLISECONDS = 100;
const MOST_POLLS = 1200;

const startedSchema = z.array(z.object({ pid: z.int().positive(), command: z.string() }));
type Started = z.infer<typeof startedSchema>[number];

/** Makes sure that an Ollama answers at `url`. One that it has to start outlives this process. */
export async function ensureOllama(url: URL): Promise<void> {
  const version = await ollamaVersion(url);
  if (version) return console.error(`Ollama ${version} is running at ${url.origin}.`);
  if (!isLoopback(url) || url.href !== `http://${url.host}/`) {
    throw new InputError(
      `No Ollama answers at ${url.origin}, and afford starts one only at a plain address on this machine. ` +
        "Start it there, or unset OLLAMA_HOST.",
    );
  }
  await start(url);
  console.error(`Started Ollama at ${url.origin}, with its cloud features off. \`afford ollama --stop\` ends it.`);
}

/** Ends every Ollama that `ensureOllama` started, and no other. Returns how many there were. */
export async function stopOllama(): Promise<number> {
  const servers = startedServers();
  for (const { pid } of servers) Deno.kill(pid, "SIGTERM");
  if (!await eventually(() => !servers.some(isRunning))) {
    throw new InputError(`Ollama has not ended. End process ${servers.map(({ pid }) => pid).join(", ")} yourself.`);
  }
  return servers.length;
}

async function findOrInstall(): Promise<{ path: string; environment: Record<string, string> }> {
  const usersOwn = findProgram("ollama");
  if (usersOwn) return { path: usersOwn, environment: {} };
  const prefix = homePath("ollama", "program");
  await installOnce(prefix, PACKAGE, async () => {
    const conda = findConda();
    if (!conda) {
      throw new InputError(
        `Ollama is not installed. Get it from https://ollama.com/download, or ${HOW_TO_GET_CONDA} so that afford ` +
          "can install it. Then run this again.",
      );
    }
    console.error(`Installing Ollama from conda-forge into ${prefix}.`);
    await installFromCondaForge(conda, prefix, [PACKAGE]);
  });
  // Ollama keeps its models and its key under HOME.
  return { path: `${prefix}/bin/ollama`, environment: { HOME: homePath("ollama") } };
}

async function start(url: URL): Promise<void> {
  const { path, environment } = await findOrInstall(), others = startedServers();
  const logName = `ollama/server-${url.port}.log`;
  await saveHomeFile(logName, "");
  const log = openSync(homePath(logName), "a");
  const server = spawn(path, ["serve"], {
    cwd: homePath("ollama"),
    detached: true,
    stdio: ["ignore", log, log],
    env: { ...process.env, ...environment, OLLAMA_HOST: url.origin, OLLAMA_NO_CLOUD: "1" },
  });
  server.unref();
  closeSync(log);
  await saveHomeFile(STARTED_FILE, JSON.stringify([...others, { pid: server.pid, command: `${path} serve` }]));

  const ended = (): boolean => server.exitCode !== null || server.signalCode !== null;
  if (await eventually(async () => ended() || await ollamaVersion(url) !== undefined) && !ended()) return;
  server.kill();
  throw new InputError(
    `Ollama did not start:\n${lastLines(readHomeFile(logName) ?? "")}\n` +
      "If its port is taken, set OLLAMA_HOST to a free one, such as 127.0.0.1:11435.",
  );
}

function startedServers(): Started[] {
  const text = readHomeFile(STARTED_FILE) ?? "[]";
  return parse(startedSchema, readYaml(text, homePath(STARTED_FILE))).filter(isRunning);
}

/** Process ids are used again, so the id alone could name a stranger. */
function isRunning({ pid, command }: Started): boolean {
  // A small Linux container has no `ps`.
  const reader = Deno.build.os === "linux"
    ? new Deno.Command("cat", { args: [`/proc/${pid}/cmdline`] })
    : new Deno.Command("ps", { args: ["-ww", "-o", "command=", "-p", String(pid)] });
  return new TextDecoder().decode(reader.outputSync().stdout).replaceAll("\0", " ").trim().endsWith(command);
}

async function eventually(holds: () => boolean | Promise<boolean>): Promise<boolean> {
  for (let poll = 0; poll < MOST_POLLS; poll++) {
    if (await holds()) return true;
    await sleep(POLL_MILLISECONDS);
  }
  return false;
}
