/**
 * What three viewers, one of which never reads, and a recording cost a run.
 *
 * Usage: `deno run -A eval/benchmarks/viewers.ts [slowdown|memory]`
 * @module
 */
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { watch } from "../../bridge/foxglove/test_client.ts";
import type { Job, Measurements } from "./viewers_subject.ts";

const PAIRS = 7;
const PACED: Job = { picks: 4, flags: { speed: 1 } };
const LONG: Job = { picks: 1000, flags: { speed: "max" }, sampleEvery: 100 };

async function measure(job: Job, watched: boolean): Promise<Measurements & { messages: number[] }> {
  using home = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  const shown = watched ? { foxglove: 0, record: join(home.path, "run.mcap") } : {};
  const subject = new URL("viewers_subject.ts", import.meta.url).href;
  const child = new Deno.Command(Deno.execPath(), {
    args: [
      "run",
      "-A",
      "--v8-flags=--expose-gc",
      subject,
      JSON.stringify({ ...job, flags: { ...job.flags, ...shown } }),
    ],
    env: { AFFORD_HOME: home.path },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const address = Promise.withResolvers<string>();
  let said = "";
  const listening = (async () => {
    for await (const text of child.stderr.pipeThrough(new TextDecoderStream())) {
      said = (said + text).slice(-2000);
      const url = /Foxglove: (ws:[\d/.:]+)/.exec(said)?.[1];
      if (url) address.resolve(url);
    }
  })();

  await using opened = new AsyncDisposableStack();
  const url = watched && await Promise.race([address.promise, listening]);
  const viewers = url ? await Promise.all([1, 2, 3].map(async () => opened.use(await watch(url)))) : [];
  await Promise.all(viewers.map((viewer) => viewer.settled()));
  viewers[0]?.socket.pause();
  await child.stdin.close();

  const [output, { success }] = await Promise.all([new Response(child.stdout).text(), child.status, listening]);
  if (!success) throw new Error(`The run failed:\n${said}`);
  return { ...JSON.parse(output), messages: viewers.map(({ received }) => received.length) };
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;
const percent = (share: number): string => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)} %`;

/** Runs come in pairs, in alternating order, so that a machine's changing load falls on both kinds alike. */
async function slowdown(): Promise<void> {
  const pairs: { plain: Measurements; watched: Measurements }[] = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const watchedFirst = pair % 2 === 1;
    const [first, second] = [await measure(PACED, watchedFirst), await measure(PACED, !watchedFirst)];
    pairs.push(watchedFirst ? { plain: second, watched: first } : { plain: first, watched: second });
  }
  console.log(`${PACED.picks} picks in real time; medians of ${PAIRS} pairs of runs`);
  for (const [name, key] of [["wall", "wallSeconds"], ["CPU", "cpuSeconds"]] as const) {
    const changes = pairs.map(({ plain, watched }) => watched[key] / plain[key] - 1);
    const seconds = (kind: "plain" | "watched") => median(pairs.map((pair) => pair[kind][key])).toFixed(2);
    const range = `${percent(Math.min(...changes))} to ${percent(Math.max(...changes))}`;
    console.log(
      `  ${name}: ${seconds("plain")} s alone, ${seconds("watched")} s watched, ${percent(median(changes))} (${range})`,
    );
  }
}

async function memory(): Promise<void> {
  const { memory, messages, cpuSeconds } = await measure(LONG, true);
  console.log(
    `${LONG.picks} picks unpaced, in ${cpuSeconds.toFixed(0)} s of CPU; the viewers read ${
      messages.join(", ")
    } messages`,
  );
  for (const { picks, live, resident } of memory) {
    console.log(`  after ${picks}: ${live.toFixed(1)} MB live, ${resident.toFixed(0)} MB resident`);
  }
}

for (const part of [slowdown, memory]) if (Deno.args.length === 0 || Deno.args.includes(part.name)) await part();
