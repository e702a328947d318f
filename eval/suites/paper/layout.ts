import { type Estimator, factorOf, type Group, methodOf, rowsOf } from "../../measures.ts";
import type { Chart } from "../../page/chart.ts";
import { type Columns, type Table, tabulate } from "../../sections.ts";
import type { Episode } from "../../suite.ts";
import { PUBLISHED, type Published } from "./published.ts";

/** A row for each size, variant and method. */
export function tableOf(episodes: readonly Episode[], columns: Columns<Group>): Table {
  const origin = { Blocks: factorOf("blocks"), Variant: factorOf("variant"), Method: methodOf };
  return tabulate(rowsOf(episodes), { ...origin, ...columns });
}

/** Our rows, with all of the paper's after those for the same number of blocks. */
export function besidePublished(
  episodes: readonly Episode[],
  which: "table1" | "table2",
  columns: Columns<Group>,
): Table {
  const ours = tableOf(episodes, columns);
  const theirs = PUBLISHED.flatMap(({ blocks, method, [which]: cells }) =>
    cells ? [[blocks, "the paper", method, ...Object.keys(columns).map((_, i) => cells[i])]] : []
  );
  const rows = [...ours.rows, ...theirs].sort((a, b) => Number(a[0]) - Number(b[0]));
  return { ...ours, rows, references: theirs.map((row) => rows.indexOf(row)) };
}

/** Bars of a share or, with the means to find the paper's figure for it, of a reward. */
export function chartOf(
  episodes: readonly Episode[],
  title: string,
  estimateOf: Estimator,
  printed?: (row: Published) => string | undefined,
): Chart {
  const points = rowsOf(episodes).flatMap((group) => {
    const { factors: { blocks, variant }, method } = group[0], place = { x: `${blocks} ${variant}`, series: method };
    const row = PUBLISHED.find((other) => other.blocks === blocks && other.method === method);
    const theirs = row && printed?.(row);
    return [
      { ...place, y: estimateOf(group) },
      ...theirs ? [{ ...place, y: parseFloat(theirs), reference: true }] : [],
    ];
  });
  return {
    kind: "bars",
    title,
    caption: points.some((point) => "reference" in point) ? "Diamonds are the paper's figures." : "",
    x: { title: "blocks and variant" },
    y: { title: printed ? "reward" : "share" },
    points,
  };
}
