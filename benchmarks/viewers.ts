import { join } from "node:path";
import { watch } from "../telemetry/foxglove/test_client.ts";
import { type Findings, median, type Setup } from "./benchmark.ts";
import { pathOf, Subprocess } from "./command_line.ts";
import type { Measurements, SubjectJob } from "./viewers_subject.ts";

const PACED: SubjectJob = { picks: 4, flags: { speed: 1 } };
const LONG: SubjectJob = { picks: 1000, flags: { speed: "max" }, sampleEvery: 100 };

const SUBJECT = pathOf("./viewers_subject.ts");

async function measure(job: SubjectJob, watched: boolean, scratch: string) {
  const home = await Deno.makeTempDir({ dir: scratch });
  const flags = { ...job.flags, ...watched && { foxglove: 0, record: join(home, "run.mcap") } };
  await using subject = new Subprocess(home, ["--v8-flags=--expose-gc", SUBJECT, JSON.stringify({ ...job, flags })]);

  await using opened = new AsyncDisposableStack();
  const url = watched && await subject.says(/(?<=Foxglove: )ws:[\d/.:]+/);
  const viewers = url ? await Promise.all([1, 2, 3].map(async () => opened.use(await watch(url)))) : [];
  await Promise.all(viewers.map((viewer) => viewer.settled()));
  viewers[0]?.socket.pause();
  await subject.process.stdin.close();

  const measurements: Measurements = JSON.parse(await subject.says(/^\{.*\}$/));
  return { ...measurements, messages: viewers.map(({ received }) => received.length) };
}

const percent = (share: number): string => `${share < 0 ? "" : "+"}${(100 * share).toFixed(1)} %`;

/** Runs come in pairs, in alternating order, so that a machine's changing load falls on both kinds alike. */
async function slowdown(count: number, scratch: string): Promise<Findings> {
  const pairs: { plain: Measurements; watched: Measurements }[] = [];
  for (let pair = 0; pair < count; pair++) {
    const watchedFirst = pair % 2 === 1;
    const first = await measure(PACED, watchedFirst, scratch), second = await measure(PACED, !watchedFirst, scratch);
    pairs.push(watchedFirst ? { plain: second, watched: first } : { plain: first, watched: second });
  }
  const rows = ([["wall", "wall"], ["CPU", "cpu"]] as const).map(([name, key]) => {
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

async function memory(scratch: string): Promise<Findings> {
  const { memory, messages, cpu } = await measure(LONG, true, scratch);
  return {
    title: "Memory over a long run, recorded and watched",
    note: `Unpaced, in ${cpu.toFixed(0)} s of CPU time. The viewers read ${messages.join(", ")} messages.`,
    table: {
      columns: ["picks", "live (MB)", "resident (MB)"],
      rows: memory.map(({ picks, live, resident }) => [picks, live, resident]),
    },
  };
}

export default async function viewers({ full, scratch }: Setup): Promise<Findings | Findings[]> {
  if (full) return [await slowdown(7, scratch), await memory(scratch)];
  return { ...await slowdown(1, scratch), leftOut: `memory over ${LONG.picks} watched picks: --full` };
}
