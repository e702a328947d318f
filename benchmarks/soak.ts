import { setTimeout as sleep } from "node:timers/promises";
import { fakeOllama, said } from "../agent/models/ollama/test_ollama.ts";
import { between, seeded } from "../intents/random.ts";
import { hasEnded, type HealthJson, type TaskJson } from "../launch/service/schemas.ts";
import { BridgeServer } from "../sim/rosbridge/server.ts";
import { startSimulator } from "../sim/simulator.ts";
import { lastLines } from "../system/install.ts";
import { atLeast, type Findings, type Setup, under } from "./benchmark.ts";
import { CLI, pathOf, Subprocess } from "./command_line.ts";
import { call, TOKENS, writeProfile } from "./service.ts";
import { setOut } from "./tasks.ts";

const CLIENTS = 4, OUTAGE_MS = 300, BUDGET_MB = 5;
const OBJECTS = ["red", "blue", "green"].map((id) => ({ id, label: `${id} block` }));

/** Every fifth moves the arm. Each holds its number, by which the agent's own progress tells when it is begun. */
function instructionOf(task: number): string {
  const words = task % 5 > 0
    ? "How many blocks are there"
    : `Put the red block on the ${task % 10 > 0 ? "blue" : "green"} block`;
  return `job${task}: ${words}`;
}

/** A stand-in for Ollama, which reads just those instructions and agrees with all else. */
function startModel(port?: number) {
  return fakeOllama({
    generate({ prompt }) {
      const onto = /on the (\w+ block)/.exec(String(prompt).split(/job\d+/).at(-1)!)?.[1];
      const steps = [onto ? { move: "red block", on: onto } : { count: "blocks" }];
      return { response: JSON.stringify(steps), done: true, done_reason: "stop" };
    },
    chat: () => ({ ...said("yes"), logprobs: [{ top_logprobs: [{ token: "yes", logprob: 0 }] }] }),
  }, port);
}

/** One life of `afford serve`, with a reader of its events that takes a kilobyte a second. */
async function startService(folder: string, profile: string, modelHost: string, onBegin: (task: number) => void) {
  const probe = ["--v8-flags=--expose-gc", `--preload=${pathOf("./memory_on_signal.ts")}`];
  const flags = ["--robot", profile, "--model", "tiny", "--yes", "--port", "0", "--recording-budget", `${BUDGET_MB}`];
  const child = new Subprocess(folder, [...probe, CLI, "serve", ...flags], { ...TOKENS, OLLAMA_HOST: modelHost });
  const url = await child.says(/(?<=Serving: )\S+/);
  let memory = Promise.withResolvers<number[]>(), tail = "";
  const heard = (async () => {
    for await (const line of child.lines()) {
      const task = /(?:asking \(instruction\)|remembered): .*job(\d+)/.exec(line)?.[1];
      if (task) onBegin(Number(task));
      if (line.startsWith("memory ")) memory.resolve(line.split(" ").slice(1).map((bytes) => Number(bytes) / 1e6));
      tail = `${tail}\n${line}`.slice(-2000);
    }
  })();
  let isKilled = false;
  heard.then(() => isKilled || Promise.reject(new Error(`The service ended by itself:\n${lastLines(tail)}`)));

  const reader = await Deno.connect({ hostname: "127.0.0.1", port: Number(new URL(url).port) });
  const request = `GET /events HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer ${TOKENS.AFFORD_TOKEN}\r\n\r\n`;
  await reader.write(new TextEncoder().encode(request));
  const reading = setInterval(() => reader.read(new Uint8Array(1000)).catch(() => {}), 1000);
  return {
    url,
    /** The heap after a collection, and the resident set, in megabytes. */
    memory(): Promise<number[]> {
      memory = Promise.withResolvers();
      child.process.kill("SIGUSR2");
      return memory.promise;
    },
    async kill() {
      isKilled = true;
      child.process.kill("SIGKILL");
      await heard;
      clearInterval(reading);
      reader.close();
    },
  };
}

/**
 * Four clients give tasks to `afford serve`, and send each request twice. In the first quarter the service is killed
 * again and again, and one process then takes all the rest. The bridge and the model go away throughout.
 */
export default async function soak({ seed, scratch, full }: Setup): Promise<Findings[]> {
  const count = full ? 2000 : 200, rng = seeded(seed);
  const { scene } = setOut(OBJECTS, seed);
  await using simulator = await startSimulator({ scene, speed: "max" });
  const { graph, stepper } = simulator.cell;
  let bridge = await BridgeServer.listen(graph), model = startModel();
  stepper.clientsTurn = () => bridge.clientsTurn();
  const profile = writeProfile(scratch, { url: bridge.url, arm: simulator.arm });

  /** For each task, the lives of the service in which it was begun. */
  const begun = Array.from({ length: count }, (): number[] => []);
  const start = (life: number) => startService(scratch, profile, model.host, (task) => begun[task]!.push(life));
  let life = 0, service = await start(life);

  const disturbances = {
    async "kills of the service"() {
      await service.kill();
      service = await start(++life);
    },
    async "restarts of the bridge"() {
      await bridge.close();
      await sleep(OUTAGE_MS);
      bridge = await BridgeServer.listen(graph, { port: Number(new URL(bridge.url).port) });
    },
    async "restarts of the model"() {
      await model[Symbol.asyncDispose]();
      await sleep(OUTAGE_MS);
      model = startModel(Number(model.host.split(":")[1]));
    },
  };
  const struck: string[] = [], memory: number[][] = [];
  let troubles = Promise.resolve();
  const disturb = (name: keyof typeof disturbances) => {
    struck.push(name);
    const delay = between(rng, 0, 300);
    troubles = troubles.then(() => sleep(delay)).then(disturbances[name]);
  };
  const measure = (task: number) => {
    troubles = troubles.then(async () => void memory.push([task, ...await service.memory()]));
  };

  /** Tries until the service answers, as a client does that is told nothing of a crash. */
  async function insist<T>(method: string, path: string, options = {}) {
    while (true) {
      const asked = life, reply = await call<T>(method, service.url + path, options).catch(() => sleep(100));
      if (reply) return { ...reply, life: asked };
    }
  }

  const endings: string[] = [], wrong = { lost: 0, doubled: 0, unasked: 0 }, acceptedIn: number[] = [];
  let next = 0;
  async function client(): Promise<void> {
    for (let task; (task = next++) < count;) {
      if (task % 25 === 24 && task < count / 4) disturb("kills of the service");
      if (task % 100 === 40) disturb("restarts of the bridge");
      if (task % 100 === 90) disturb("restarts of the model");
      if (task > count / 4 && task % (count / 8) === 0) measure(task);
      const submit = () =>
        insist<TaskJson>("POST", "/tasks", { body: { instruction: instructionOf(task) }, key: `${task}` });
      const first = await submit(), again = await submit();
      acceptedIn[task] = first.life;
      if (again.value.id !== first.value.id) wrong.doubled++;
      const poll = () => insist<TaskJson>("GET", `/tasks/${first.value.id}?wait=10`);
      let reply = await poll();
      while (reply.status === 200 && !hasEnded(reply.value)) reply = await poll();
      const { status, code } = reply.value;
      if (reply.status !== 200 || (["done", "answered"].includes(status) && begun[task]!.length === 0)) wrong.lost++;
      endings.push([status, code].filter(Boolean).join(", "));
      // Tasks fail at once during an outage, and a client that did not pause would spend them all on it.
      if (status === "failed") await sleep(OUTAGE_MS);
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  measure(count);
  await troubles;
  const { recordings } = (await insist<HealthJson>("GET", "/health")).value;
  await service.kill();
  await Promise.all([bridge.close(), model[Symbol.asyncDispose]()]);

  wrong.doubled += begun.filter((lives) => lives.length > 1).length;
  wrong.unasked = begun.filter((lives, task) => lives.some((life) => life > acceptedIn[task]!)).length;
  const tally = (names: string[]) => [...Map.groupBy(names, String)].map(([name, { length }]) => [name, length]);
  const reached = endings.filter((ending) => ending === "done" || ending === "answered").length;
  // In a full soak, the history is at its limit from the middle on.
  const [middle, last] = [memory.find(([task]) => task! >= count / 2)!, memory.at(-1)!];
  return [{
    title: `A soak of ${count} tasks, with a stand-in for the model`,
    table: { columns: ["", "count"], rows: [...tally(struck), ...tally(endings)] },
    targets: [
      under(1, "soak: tasks lost", wrong.lost),
      under(1, "soak: tasks begun twice", wrong.doubled),
      under(1, "soak: tasks begun by a restart", wrong.unasked),
      atLeast(70, "soak: tasks done or answered (%)", 100 * reached / count),
      under(BUDGET_MB, "soak: recordings (MB)", recordings!.bytes / 1e6),
      ...full ? [under(2, "soak: growth of the heap over the second half (MB)", last[1]! - middle[1]!)] : [],
    ],
  }, {
    title: "The memory of the last process",
    table: { columns: ["tasks", "heap (MB)", "resident (MB)"], rows: memory },
  }];
}
