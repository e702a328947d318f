import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { watch } from "../../bridge/foxglove/test_client.ts";
import type { Section } from "../sections.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { median } from "./cost.ts";
import type { Job, Measurements } from "./viewers_subject.ts";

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

const percent = (share: number): string => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)} %`;

/** Runs come in pairs, in alternating order, so that a machine's changing load falls on both kinds alike. */
async function slowdown(count: number): Promise<Section> {
  const pairs: { plain: Measurements; watched: Measurements }[] = [];
  for (let pair = 0; pair < count; pair++) {
    const watchedFirst = pair % 2 === 1;
    const [first, second] = [await measure(PACED, watchedFirst), await measure(PACED, !watchedFirst)];
    pairs.push(watchedFirst ? { plain: second, watched: first } : { plain: first, watched: second });
  }
  const rows = ([["wall", "wallSeconds"], ["CPU", "cpuSeconds"]] as const).map(([name, key]) => {
    const changes = pairs.map(({ plain, watched }) => watched[key] / plain[key] - 1);
    const seconds = (kind: "plain" | "watched") => median(pairs.map((pair) => pair[kind][key]));
    const range = `${percent(Math.min(...changes))} to ${percent(Math.max(...changes))}`;
    return [name, seconds("plain"), seconds("watched"), percent(median(changes)), range];
  });
  return {
    title: "What a recording and three viewers, one of which never reads, cost a run",
    note: `${PACED.picks} picks in real time. Pairs of runs: ${count}.`,
    table: { columns: ["time", "alone (s)", "watched (s)", "median change", "range"], rows },
  };
}

async function memory(): Promise<Section> {
  const { memory, messages, cpuSeconds } = await measure(LONG, true);
  return {
    title: "Memory over a long run, recorded and watched",
    note: `Unpaced, in ${cpuSeconds.toFixed(0)} s of CPU time. The viewers read ${messages.join(", ")} messages.`,
    table: {
      columns: ["picks", "live (MB)", "resident (MB)"],
      rows: memory.map(({ picks, live, resident }) => [picks, live, resident]),
    },
  };
}

export default async function viewers({ full }: Setup): Promise<Findings> {
  if (full) return { sections: [await slowdown(7), await memory()] };
  return { sections: [await slowdown(1)], leftOut: `memory over ${LONG.picks} watched picks: --full` };
}
