import { join, resolve } from "node:path";
import { z } from "zod";
import { episodeSchema } from "../eval/results/results.ts";
import { type Instance, readInstances } from "../eval/suites/blocksworld/problem.ts";
import { runStep } from "../system/install.ts";
import type { TableCell } from "../telemetry/pages/sections.ts";
import { sum } from "../telemetry/statistics.ts";
import { type Findings, type Setup, timed } from "./benchmark.ts";
import { affordWarm } from "./command_line.ts";

const FIND_DRIVER = "import importlib.util as u; print(u.find_spec('up_fast_downward').submodule_search_locations[0])";

/** What a planner did with all the problems. Times are in seconds. */
interface Effort {
  /** For each problem, in options. Undefined where it found no plan. */
  readonly lengths: readonly (number | undefined)[];
  readonly wall: number;
  /** By the planner's own clock, without starting processes. */
  readonly planning: number;
}

async function lamaFirst(python: string, domain: string, files: readonly string[], cwd: string): Promise<Effort> {
  const driver = join((await runStep(python, ["-c", FIND_DRIVER])).trim(), "downward", "fast-downward.py");
  const { value: logs, wall } = await timed(() =>
    Array.fromAsync(files, async (file) => {
      // A problem with no plan has an exit code of its own, and is no error.
      const args = [driver, "--alias", "lama-first", domain, file];
      return new TextDecoder().decode((await new Deno.Command(python, { args, cwd }).output()).stdout);
    })
  );
  const figures = (pattern: RegExp) => logs.map((log) => Number(pattern.exec(log)?.[1]));
  const translating = figures(/^Done! .* ([\d.]+)s wall-clock/m), searching = figures(/Total time: ([\d.]+)s/);
  const lengths = figures(/Plan length: (\d+)/).map((steps) => Number.isNaN(steps) ? undefined : steps / 2);
  return { lengths, wall, planning: sum(translating) + sum(searching) };
}

async function lifted(problems: string, scratch: string): Promise<Effort> {
  const args = ["eval", "blocksworld", problems, "--model", "none", "--workers", "1", "--json"];
  const { output, wall } = await affordWarm(scratch, args, 1);
  const { episodes } = z.object({ episodes: z.array(episodeSchema) }).parse(JSON.parse(output));
  const lengths = episodes.map(({ status, steps }) => status === "done" ? steps : undefined);
  return { lengths, wall, planning: sum(episodes.map(({ planningMs }) => planningMs)) / 1000 };
}

function cellsOf({ lengths, wall, planning }: Effort, instances: readonly Instance[]): TableCell[] {
  const solved = instances.filter((_, i) => lengths[i] !== undefined);
  const excess = sum(lengths.map((length) => length ?? 0)) / sum(solved.map(({ optimum }) => optimum ?? NaN));
  return [solved.length, wall, planning, excess];
}

/** Blocksworld: the whole `eval` command against Fast Downward's lama-first, on the same problems. */
export default async function fastDownward(setup: Setup): Promise<Findings> {
  const { fastDownward: python, domain, problems, scratch } = setup;
  if (!python || !domain || !problems) {
    return { leftOut: "Blocksworld against Fast Downward: --fast-downward PYTHON --domain FILE --problems FOLDER" };
  }
  const instances = await readInstances(problems), files = instances.map(({ name }) => resolve(problems, name));
  const theirs = await lamaFirst(python, resolve(domain), files, scratch);
  const ours = await lifted(resolve(problems), scratch);
  return {
    title: `${instances.length} Blocksworld problems`,
    note: "Fast Downward is a general planner, started once a problem; its planning is translation and search. " +
      "afford knows about towers, and is started once.",
    table: {
      columns: ["planner", "solved", "whole (s)", "planning alone (s)", "length over optimum"],
      rows: [
        ["Fast Downward, lama-first", ...cellsOf(theirs, instances)],
        ["afford", ...cellsOf(ours, instances)],
        ["afford, times as fast", undefined, theirs.wall / ours.wall, theirs.planning / ours.planning, undefined],
      ],
    },
  };
}
