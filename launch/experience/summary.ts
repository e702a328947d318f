import { ZETA } from "../../agent/experience/beliefs.ts";
import type { Filter, Store, TaskTally } from "../../agent/experience/store.ts";
import { textOf } from "../../telemetry/pages/text.ts";
import { groupsBy, proportion, share, sum } from "../../telemetry/statistics.ts";

/** A context is task-agnostic when it fails its intent in at most this share of tasks. */
const DELTA = 0.25;

type ContextSummary = Awaited<ReturnType<typeof summarise>>[number];

/** What is known of each context, in the terms of the paper's Definitions 2 to 4. */
export async function summarise(store: Store, filter: Filter) {
  const keyOf = ({ robot, context }: Pick<TaskTally, "robot" | "context">) => `${robot}\n${context}`;
  const priors = await store.priors(filter), tallies = await store.tallies(filter);
  const beliefs = new Map(priors.map((prior) => [keyOf(prior), prior.affordance])), tried = new Set(tallies.map(keyOf));

  const summaryOf = (subject: Pick<TaskTally, "robot" | "context" | "bands">, tasks: readonly TaskTally[]) => {
    const attempts = sum(tasks.map((task) => task.attempts)), successes = sum(tasks.map((task) => task.successes));
    const delta = share(tasks, (task) => 1 - task.successes / task.attempts > ZETA);
    const taskAgnostic = (delta?.high ?? 1) <= DELTA ? "yes" : (delta?.low ?? 0) > DELTA ? "no" : "undecided";
    const { robot, context, bands } = subject, zeta = proportion(attempts - successes, attempts);
    // The affordance that the model's last answers gave.
    const belief = beliefs.get(keyOf(subject));
    return { robot, context, bands, belief, attempts, tasks: tasks.length, zeta, delta, taskAgnostic };
  };
  return [
    ...groupsBy(tallies, (tally) => [keyOf(tally), tally.bands]).map((tasks) => summaryOf(tasks[0], tasks)),
    ...priors.filter((prior) => !tried.has(keyOf(prior))).map((prior) => summaryOf({ ...prior, bands: "" }, [])),
  ];
}

/** A table for each robot. */
export function describeSummaries(summaries: readonly ContextSummary[]): string {
  if (summaries.length === 0) return "No experience is stored.";
  const tables = groupsBy(summaries, ({ robot }) => robot).map((rows) => ({
    title: rows[0].robot,
    table: {
      columns: ["context", "bands", "model's belief", "attempts", "ζ", "tasks", "δ", "task-agnostic"],
      rows: rows.map((
        it,
      ) => [it.context, it.bands, it.belief, it.attempts, it.zeta, it.tasks, it.delta, it.taskAgnostic]),
    },
  }));
  const note =
    `ζ is the share of attempts that did not go as intended, and δ the share of tasks in which that was over ${ZETA}, ` +
    `each above its 95 % interval. A context is task-agnostic when all of δ's interval is at most ${DELTA}.`;
  return textOf([...tables, { title: "", note }]);
}
