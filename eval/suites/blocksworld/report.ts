import { dirname } from "node:path";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy } from "../../../telemetry/statistics.ts";
import { amountOf, type EpisodeGroup, isDone, methodOf } from "../../results/measures.ts";
import type { Episode } from "../../suite.ts";

type Test = (episode: Episode) => boolean;

/** How many pass, of the episodes to which a question applies. */
const tally = (applies: Test, passes: Test) => (group: EpisodeGroup) => {
  const asked = group.filter(applies);
  return asked.length === 0 ? undefined : `${asked.filter(passes).length} of ${asked.length}`;
};

const mayBeSolvable: Test = ({ factors }) => factors.optimum !== "none";
const hasOptimum: Test = ({ factors }) => typeof factors.optimum === "number";

function distinctQuestions(group: EpisodeGroup): number | undefined {
  return group[0].details === undefined ? undefined : new Set(group.flatMap(({ details }) => details)).size;
}

export function report(episodes: readonly Episode[]): Section[] {
  return [{
    title: "Blocksworld",
    note: "A plan counts only if it replays by the four PDDL operators. Optima come from each folder's index.json, " +
      "where there is one. Rules solve this domain: the model only confirms that blocks stack.",
    table: tabulate(groupsBy(episodes, ({ name, method }) => [dirname(name), method]), {
      "folder": ([{ name }]) => dirname(name),
      "method": methodOf,
      "solved": tally(mayBeSolvable, isDone),
      "optimally": tally(hasOptimum, (one) => isDone(one) && one.steps === one.factors.optimum),
      "reported unsolvable": tally((one) => !hasOptimum(one), ({ status }) => status === "impossible"),
      "with the arm": tally(({ metrics }) => metrics.executed === 1, isDone),
      "distinct questions": distinctQuestions,
      "planning ms": amountOf("planningMs"),
    }),
  }];
}
