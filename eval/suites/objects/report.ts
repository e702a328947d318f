import type { Section } from "../../sections.ts";
import { groupsBy, mean, share } from "../../statistics.ts";
import type { Episode, Setup } from "../../suite.ts";
import { isDone } from "../../summary.ts";
import { SET_ASIDE } from "./tasks.ts";

const failuresOf = (episodes: readonly Episode[]) => mean(episodes.map(({ metrics }) => metrics.failedAttempts));

function tableBy(factor: string, episodes: readonly Episode[]): NonNullable<Section["table"]> {
  const sorted = episodes.toSorted((a, b) => String(b.factors[factor]).localeCompare(String(a.factors[factor])));
  return {
    columns: [factor, "method", "episodes", "done", "failed attempts", "moves", "LLM calls"],
    rows: groupsBy(sorted, ({ method, factors }) => [factors[factor], method]).map((group) => [
      group[0].factors[factor],
      group[0].method,
      group.length,
      share(group, isDone),
      failuresOf(group),
      mean(group.map(({ steps }) => steps)),
      mean(group.map(({ llmCalls }) => llmCalls)),
    ]),
  };
}

export function report(episodes: readonly Episode[], { settings }: Setup<{ ablation: boolean }>): Section[] {
  if (settings.ablation) {
    const note = "Each row takes one part away from lifted. The LLM alone has neither the guard's rules nor guidance.";
    return [{ title: "Ablations", note, table: tableBy("task", episodes) }];
  }
  const cold = episodes.filter(({ factors }) => factors.rounds === 1);
  const learning = groupsBy(episodes.filter(({ factors }) => factors.rounds !== 1), ({ method }) => method);
  const curves = learning.flatMap((group) =>
    (group[0].details as number[]).map((_, round) => ({
      x: round + 1,
      y: mean(group.map(({ details }) => (details as number[])[round])),
      series: group[0].method,
    }))
  );
  const failures = { title: "failed attempts a task" };
  return [{
    title: "From cold",
    note: `Judged by the simulator's poses. No prompt was tuned on the kinds set aside: ${SET_ASIDE.join(", ")}.`,
    table: tableBy("kinds", cold),
    charts: [{
      kind: "bars",
      title: "Failed attempts",
      x: { title: "kinds" },
      y: failures,
      points: groupsBy(cold, ({ method, factors }) => [method, factors.kinds])
        .map((group) => ({ x: group[0].factors.kinds!, y: failuresOf(group), series: group[0].method })),
    }],
  }, {
    title: "As experience grows",
    note: "Tasks in a row, each with other things, with experience kept from one to the next.",
    table: { columns: ["method", "task", "failed attempts"], rows: curves.map(({ series, x, y }) => [series, x, y]) },
    charts: [{ kind: "lines", title: "Failures against episodes", x: { title: "task" }, y: failures, points: curves }],
  }];
}
