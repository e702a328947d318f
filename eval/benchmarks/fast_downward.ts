import { join, resolve } from "node:path";
import { z } from "zod";
import { runStep } from "../../launch/install.ts";
import { sum } from "../statistics.ts";
import { readInstances } from "../suites/blocksworld/folder.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { afford } from "./command_line.ts";
import { timed } from "./cost.ts";

const FIND_DRIVER = "import importlib.util as u; print(u.find_spec('up_fast_downward').submodule_search_locations[0])";

const resultsSchema = z.object({
  episodes: z.array(z.object({ status: z.string(), steps: z.number(), planningMs: z.number() })),
});

/** Blocksworld: the whole `eval` command against Fast Downward's lama-first, on the same problems. */
export default async function fastDownward(
  { fastDownward: python, domain, problems, scratch }: Setup,
): Promise<Findings> {
  if (!python || !domain || !problems) {
    return { leftOut: "Blocksworld against Fast Downward: --fast-downward PYTHON --domain FILE --problems FOLDER" };
  }
  const instances = await readInstances(problems), optimum = sum(instances.map(({ optimum }) => optimum ?? NaN));
  const driver = join((await runStep(python, ["-c", FIND_DRIVER])).trim(), "downward", "fast-downward.py");
  const { value: lengths, wall: theirs } = await timed(() =>
    Array.fromAsync(instances, async ({ name }) => {
      const args = [driver, "--alias", "lama-first", resolve(domain), resolve(problems, name)];
      return Number(/Plan length: (\d+)/.exec(await runStep(python, args, { cwd: scratch }))?.[1]) / 2;
    })
  );

  const flags = ["--model", "none", "--workers", "1", "--json", "--out", "results"];
  const { output, wall: ours } = await afford(scratch, ["eval", "blocksworld", resolve(problems), ...flags]);
  const solved = resultsSchema.parse(JSON.parse(output)).episodes.filter(({ status }) => status === "done");
  const planning = sum(solved.map(({ planningMs }) => planningMs)) / 1000,
    moves = sum(solved.map(({ steps }) => steps));
  return {
    sections: [{
      title: `${instances.length} Blocksworld problems`,
      note: "Fast Downward is a general planner, started once a problem. afford is not one.",
      table: {
        columns: ["planner", "solved", "seconds", "times as fast", "length over optimum"],
        rows: [
          ["Fast Downward, lama-first", lengths.filter(Number.isFinite).length, theirs, 1, sum(lengths) / optimum],
          ["afford, whole process", solved.length, ours, theirs / ours, moves / optimum],
          ["afford, planning alone", solved.length, planning, theirs / planning, moves / optimum],
        ],
      },
    }],
  };
}
