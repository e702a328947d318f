import { dirname } from "node:path";
import type { Section } from "../../sections.ts";
import { groupsBy, mean } from "../../statistics.ts";
import type { Episode } from "../../suite.ts";
import { isDone } from "../../summary.ts";

const NOTE =
  "A plan counts only if it replays by the four PDDL operators. Optima come from each folder's index.json, " +
  "where there is one. Rules solve this domain: the model only confirms that blocks stack.";

export function report(episodes: readonly Episode[]): Section[] {
  const rows = groupsBy(episodes, ({ name, method }) => [dirname(name), method]).map((group) => {
    const count = (passes: (episode: Episode) => boolean, among: readonly Episode[] = group) =>
      among.length === 0 ? undefined : `${among.filter(passes).length} of ${among.length}`;
    const solvable = group.filter(({ factors }) => factors.optimum !== "none");
    return [
      dirname(group[0].name),
      group[0].method,
      count(isDone, solvable),
      count(
        (one) => isDone(one) && one.steps === one.factors.optimum,
        solvable.filter(({ factors }) => factors.optimum !== "unknown"),
      ),
      count(
        ({ status }) => status === "impossible",
        group.filter(({ factors }) => typeof factors.optimum === "string"),
      ),
      count(isDone, group.filter(({ metrics }) => metrics.executed)),
      group[0].details === undefined ? undefined : new Set(group.flatMap(({ details }) => details as string[])).size,
      mean(group.map(({ planningMs }) => planningMs)),
    ];
  });
  const columns = [
    "folder",
    "method",
    "solved",
    "optimally",
    "reported unsolvable",
    "with the arm",
    "distinct questions",
    "planning ms",
  ];
  return [{ title: "Blocksworld", note: NOTE, table: { columns, rows } }];
}
