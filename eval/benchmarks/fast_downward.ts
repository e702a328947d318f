/**
 * Blocksworld: the whole `eval` command against Fast Downward's lama-first, on the same problems in one run.
 *
 * Usage: `deno run -A eval/benchmarks/fast_downward.ts PYTHON DOMAIN_FILE FOLDER`, where that Python has the PyPI package
 * up-fast-downward.
 * @module
 */
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { runStep } from "../../launch/install.ts";
import { sum } from "../statistics.ts";
import { readInstances } from "../suites/blocksworld/folder.ts";
import { textOf } from "../terminal.ts";

const CLI = fileURLToPath(import.meta.resolve("../../launch/cli.ts"));

const FIND_DRIVER = "import importlib.util as u; print(u.find_spec('up_fast_downward').submodule_search_locations[0])";

const resultsSchema = z.object({
  episodes: z.array(z.object({ status: z.string(), steps: z.number(), planningMs: z.number() })),
});

async function timed<T>(work: () => Promise<T>): Promise<[T, seconds: number]> {
  const started = performance.now();
  return [await work(), (performance.now() - started) / 1000];
}

async function compare(python: string, domain: string, folder: string, scratch: string): Promise<string> {
  const instances = await readInstances(folder), optimum = sum(instances.map(({ optimum }) => optimum ?? NaN));
  const driver = join((await runStep(python, ["-c", FIND_DRIVER])).trim(), "downward", "fast-downward.py");
  const [lengths, theirs] = await timed(() =>
    Array.fromAsync(instances, async ({ name }) => {
      const log = await runStep(python, [driver, "--alias", "lama-first", domain, join(folder, name)], {
        cwd: scratch,
      });
      return Number(/Plan length: (\d+)/.exec(log)?.[1]) / 2;
    })
  );

  const flags = ["--model", "none", "--workers", "1", "--json", "--out", join(scratch, "results")];
  const [output, ours] = await timed(() =>
    runStep(Deno.execPath(), ["run", "-A", CLI, "eval", "blocksworld", folder, ...flags])
  );
  const solved = resultsSchema.parse(JSON.parse(output)).episodes.filter(({ status }) => status === "done");
  const planning = sum(solved.map(({ planningMs }) => planningMs)) / 1000,
    moves = sum(solved.map(({ steps }) => steps));
  return textOf([{
    title: `${instances.length} problems`,
    note: "Fast Downward is a general planner, started once a problem. afford is not one.",
    table: {
      columns: ["planner", "solved", "seconds", "times as fast", "length over optimum"],
      rows: [
        ["Fast Downward, lama-first", lengths.filter(Number.isFinite).length, theirs, 1, sum(lengths) / optimum],
        ["afford, whole process", solved.length, ours, theirs / ours, moves / optimum],
        ["afford, planning alone", solved.length, planning, theirs / planning, moves / optimum],
      ],
    },
  }]);
}

if (import.meta.main) {
  const [python, domain, folder] = z.tuple([z.string(), z.string(), z.string()]).parse(Deno.args);
  const scratch = await Deno.makeTempDir();
  try {
    console.log(await compare(resolve(python), resolve(domain), resolve(folder), scratch));
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
}
