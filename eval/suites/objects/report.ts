import { type DataTable, type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, mean } from "../../../telemetry/statistics.ts";
import { amountOf, doneOf, factorOf, methodOf } from "../../results/measures.ts";
import type { Episode, RunSetup } from "../../suite.ts";
import { SET_ASIDE } from "./tasks.ts";

const FAILURES = { title: "failed attempts a task" };

const failuresOf = amountOf("failedAttempts");

export function report(episodes: readonly Episode[], { settings }: RunSetup<{ ablation: boolean }>): Section[] {
  if (settings.ablation) {
    const note = "Each row takes one part away from lifted. The LLM alone has neither the guard's rules nor guidance.";
    return [{ title: "Ablations", note, table: tableBy("task", episodes) }];
  }
  const cold = episodes.filter(({ factors }) => factors.rounds === 1);
  const learning = episodes.filter(({ factors }) => factors.rounds !== 1);
  return [fromCold(cold), asExperienceGrows(learning)].filter(({ table }) => table?.rows.length);
}

function tableBy(factor: string, episodes: readonly Episode[]): DataTable {
  const sorted = episodes.toSorted((a, b) => String(b.factors[factor]).localeCompare(String(a.factors[factor])));
  return tabulate(groupsBy(sorted, ({ method, factors }) => [factors[factor], method]), {
    [factor]: factorOf(factor),
    "method": methodOf,
    "episodes": (group) => group.length,
    "done": doneOf,
    "failed attempts": failuresOf,
    "moves": amountOf("steps"),
    "LLM calls": amountOf("llmCalls"),
  });
}

function fromCold(episodes: readonly Episode[]): Section {
  const points = groupsBy(episodes, ({ method, factors }) => [method, factors.kinds])
    .map((group) => ({ x: String(group[0].factors.kinds), y: failuresOf(group), series: methodOf(group) }));
  return {
    title: "From cold",
    note: `Judged by the simulator's poses. No prompt was tuned on the kinds set aside: ${SET_ASIDE.join(", ")}.`,
    table: tableBy("kinds", episodes),
    charts: [{ kind: "bars", title: "Failed attempts", x: { title: "kinds" }, y: FAILURES, points }],
  };
}

function asExperienceGrows(episodes: readonly Episode[]): Section {
  const failuresByRound = ({ details }: Episode) => details as readonly number[];
  const points = groupsBy(episodes, ({ method }) => method).flatMap((group) =>
    failuresByRound(group[0]).map((_, round) => ({
      x: round + 1,
      y: mean(group.map((episode) => failuresByRound(episode)[round]), { least: 0 }),
      series: methodOf(group),
    }))
  );
  return {
    title: "As experience grows",
    note: "Tasks in a row, each with other things, with experience kept from one to the next.",
    table: { columns: ["method", "task", "failed attempts"], rows: points.map(({ series, x, y }) => [series, x, y]) },
    charts: [{ kind: "lines", title: "Failures against episodes", x: { title: "task" }, y: FAILURES, points }],
  };
}
