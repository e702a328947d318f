import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, ratio, share } from "../../../telemetry/statistics.ts";
import { amountOf, doneOf, type EpisodeGroup, factorOf, measuresOf, methodOf } from "../../results/measures.ts";
import type { Episode } from "../../suite.ts";

/** The product's method, the one that it is held against, and the measure. */
const COMPARISONS = [
  ["lifted", "tool calling", "done"],
  ["lifted", "tool calling", "failedAttempts"],
  ["lifted", "no model", "failedAttempts"],
  ["lifted", "full", "llmCalls"],
  ["lifted", "random selection", "steps"],
  ["true model", "no model", "failedAttempts"],
  ["true model", "true model, random selection", "steps"],
] as const;

const shareWith = (metric: string) => (group: EpisodeGroup) => share(group, ({ metrics }) => metrics[metric] === 1);

const OUTCOMES = {
  "method": methodOf,
  "tasks": (group: EpisodeGroup) => group.length,
  "done": doneOf,
  "falsely done": shareWith("falselyDone"),
  "failed attempts": amountOf("failedAttempts"),
  "extra steps": amountOf("extraSteps"),
  "needless lasting steps": amountOf("needlessLasting"),
  "LLM calls": amountOf("llmCalls"),
};

/** Domains that were set aside are never pooled with the others. */
export function report(episodes: readonly Episode[]): Section[] {
  return groupsBy(episodes, ({ factors }) => factors.group).flatMap((group) => {
    const which = `${group[0].factors.group} domains`, byMethod = groupsBy(group, ({ method }) => method);
    const byDomain = groupsBy(group, ({ factors }) => factors.domain).flatMap((it) => groupsBy(it, (e) => e.method));
    return [{
      title: `Outcomes in the ${which}`,
      note: "Judged by the true facts. Extra steps are the attempts of a done task beyond its shortest plan.",
      table: tabulate(byMethod, OUTCOMES),
    }, {
      title: `Each of the ${which}`,
      table: tabulate(byDomain, { domain: factorOf("domain"), ...OUTCOMES }),
    }, {
      title: `The tasks that were done, run again, in the ${which}`,
      note: "The stored answers and the experience of the first run are kept.",
      table: tabulate(groupsBy(group.filter(({ metrics }) => metrics.warmCalls !== undefined), (it) => it.method), {
        "method": methodOf,
        "tasks": OUTCOMES.tasks,
        "done": shareWith("warmDone"),
        "failed attempts": amountOf("warmFailedAttempts"),
        "LLM calls": amountOf("warmCalls"),
      }),
    }, { title: `Ratios on the same tasks, in the ${which}`, table: ratiosIn(group) }];
  }).filter(({ table }) => table.rows.length > 0);
}

function ratiosIn(episodes: readonly Episode[]) {
  const tasks = groupsBy(episodes, ({ name, seed }) => [name, seed]);
  const rows = COMPARISONS.map(([method, against, measure]) => {
    const valueOf = (task: EpisodeGroup, name: string) =>
      task.filter((it) => it.method === name).map((it) => measuresOf(it)[measure])[0];
    const pairs = tasks.map((task) => [valueOf(task, method), valueOf(task, against)])
      .filter((pair) => !pair.includes(undefined));
    return { method, against, measure, pairs };
  });
  return tabulate(rows.filter(({ pairs }) => pairs.length > 0), {
    "measure": ({ measure }) => measure,
    "of": ({ method }) => method,
    "over that of": ({ against }) => against,
    "ratio": ({ pairs }) => ratio(pairs, ([top]) => top!, ([, bottom]) => bottom!),
  });
}
