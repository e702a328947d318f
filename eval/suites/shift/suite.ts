import { z } from "zod";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, mean, sum } from "../../../telemetry/statistics.ts";
import { defineSuite, type Episode } from "../../suite.ts";
import { hollow } from "../faults/things.ts";
import { type Log, runShift } from "./shift.ts";

const BINS = {
  small: hollow("bin", [0.14, 0.14, 0.06]),
  round: hollow("bin", [0.2, 0.2, 0.08], true),
  large: hollow("bin", [0.26, 0.2, 0.12]),
};

export default defineSuite({
  name: "shift",
  summary: "Batch after batch into a bin that the camera cannot see, which is emptied only when afford calls it full.",
  settings: z.strictObject({ batches: z.int().min(1).max(60).default(20) }),
  seeds: 2,
  cases: () =>
    Object.entries(BINS).flatMap(([size, bin]) =>
      (["tags", "no ids"] as const).flatMap((camera) =>
        [false, true].map((reconnects) => ({
          name: `${size} bin, ${camera}, ${reconnects ? "reconnecting" : "one connection"}`,
          method: "lifted",
          calls: 0,
          shift: { bin, camera, reconnects },
        }))
      )
    ),

  async run({ shift }, { seed, signal, settings: { batches } }) {
    const log = await runShift({ ...shift, batches }, seed, signal), { endings, violations, steps, planningMs } = log;
    const unfinished = endings.filter(({ status }) => status !== "done");
    const metrics = { violations: violations.length, unfinished: unfinished.length, saidFull: log.saidFull.length };
    const [{ status, reason } = { status: "done", reason: undefined } as const] = unfinished;
    return { status, reason, steps, llmCalls: 0, planningMs, metrics, details: log };
  },

  report: (episodes) => [outcomesIn(episodes), fillsIn(episodes)],
});

interface Row {
  readonly name: string;
  readonly logs: readonly Log[];
}

function rowsOf(episodes: readonly Episode[]): Row[] {
  const rowOf = (name: string, some: readonly Episode[]) => ({ name, logs: some.map(({ details }) => details as Log) });
  return [...groupsBy(episodes, ({ name }) => name).map((same) => rowOf(same[0].name, same)), rowOf("all", episodes)];
}

function outcomesIn(episodes: readonly Episode[]): Section {
  const total = (count: (log: Log) => number) => ({ logs }: Row) => sum(logs.map(count));
  const broken = (test: (rule: string) => boolean) =>
    total((log) => log.violations.filter((it) => test(it.rule)).length);
  return {
    title: "Shifts",
    note: "Contacts and other violations are counted once in a shift for each rule. No LLM took part.",
    table: tabulate(rowsOf(episodes), {
      "shift": ({ name }) => name,
      "batches": total(({ endings }) => endings.length),
      "done": total(({ endings }) => endings.filter(({ status }) => status === "done").length),
      "contacts": broken((rule) => rule === "collision"),
      "false done": broken((rule) => rule === "false done"),
      "other violations": broken((rule) => rule !== "collision" && rule !== "false done"),
    }),
  };
}

function fillsIn(episodes: readonly Episode[]): Section {
  const fillsOf = ({ logs }: Row) => logs.flatMap(({ saidFull }) => saidFull);
  return {
    title: "How full the bin was when afford called it full",
    note: "Heights are of the highest content, as a share of the rim's. The volume is that of the contents' boxes.",
    table: tabulate(rowsOf(episodes), {
      "shift": ({ name }) => name,
      "said full": (row) => fillsOf(row).length,
      "objects": (row) => mean(fillsOf(row).map(({ objects }) => objects)),
      "height": (row) => mean(fillsOf(row).map(({ height }) => height)),
      "volume": (row) => mean(fillsOf(row).map(({ volume }) => volume)),
      "greatest height ever": ({ logs }) => Math.max(...logs.map(({ highest }) => highest)),
    }),
  };
}
