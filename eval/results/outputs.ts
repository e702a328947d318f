import { join } from "node:path";
import { stringify as writeCsv } from "csv-stringify/sync";
import { stringify as writeYaml } from "yaml";
import { printableLines, toJson } from "../../system/terminal.ts";
import { html } from "../../telemetry/pages/html.ts";
import { drawFacts, drawSection, renderPage } from "../../telemetry/pages/page.ts";
import type { Section } from "../../telemetry/pages/sections.ts";
import { takesOver } from "../runner/experiment.ts";
import { describeSource } from "../runner/model_source.ts";
import type { Episode, Suite } from "../suite.ts";
import { writeWhole } from "./files.ts";
import { amountOf, doneOf, keysOf, meanOf, rowsOf } from "./measures.ts";
import { FILES, type Manifest, type Results } from "./results.ts";

/** The report of a suite that has none of its own: the mean of everything. */
function summarise(episodes: readonly Episode[]): Section[] {
  const factors = keysOf(episodes.map(({ factors }) => factors));
  const metrics = keysOf(episodes.map(({ metrics }) => metrics));
  const groups = rowsOf(episodes);
  const rows = groups.map((group) => [
    ...factors.map((factor) => group[0].factors[factor]),
    group[0].method,
    group.length,
    doneOf(group),
    ...["steps", "llmCalls", "planningMs"].map((measure) => amountOf(measure)(group)),
    ...metrics.map((metric) => meanOf(metric)(group)),
  ]);
  const points = groups.map((group) => ({
    x: Object.values(group[0].factors).join(", "),
    y: doneOf(group),
    series: group[0].method,
  }));
  return [{
    title: "Summary",
    charts: [{
      kind: "bars",
      title: "Done",
      x: { title: factors.join(", ") },
      y: { title: "share", domain: [0, 1] },
      points,
    }],
    table: {
      columns: [...factors, "Method", "Episodes", "Done", "Steps", "LLM calls", "Planning, ms", ...metrics],
      rows,
    },
  }];
}

/** Results as they were written. */
export interface WrittenResults extends Results {
  readonly folder: string;
  readonly sections: readonly Section[];
}

const INTERVALS = "Small figures are 95 % intervals: Student's for a mean, Wilson's for a share.";

/** Writes the episodes in order, the CSV and the page. */
export async function writeResults(
  folder: string,
  results: Results,
  suite: Suite | undefined,
): Promise<WrittenResults> {
  const { manifest, episodes } = results, { settings, source, path, method } = manifest;
  writeWhole(join(folder, FILES.episodes), episodes.map((episode) => `${toJson(episode)}\n`).join(""));
  writeWhole(join(folder, FILES.table), csvOf(results));
  // A suite's report is laid out for its own methods.
  const report = suite && !takesOver(suite, method) ? suite.report?.bind(suite) : undefined;
  const sections = episodes.length === 0
    ? []
    : report?.(episodes, { settings, source, path, method }) ?? summarise(episodes);
  writeWhole(join(folder, FILES.page), await pageOf(results, sections, suite?.summary));
  return { manifest, episodes, folder, sections };
}

function csvOf({ manifest, episodes }: Results): string {
  const factors = keysOf(episodes.map(({ factors }) => factors));
  const metrics = keysOf(episodes.map(({ metrics }) => metrics));
  const common = ["name", "method", "seed", "status", "steps", "llmCalls", "planningMs", "reason", "answers"] as const;
  const rows = episodes.map((episode) => [
    ...common.map((key) => episode[key]),
    ...factors.map((key) => episode.factors[key]),
    ...metrics.map((key) => episode.metrics[key]),
    manifest.commit,
  ]);
  // Only text is escaped, so that a spreadsheet runs none of it and still reads a negative number as one.
  const text = (value: string) => ({ value: printableLines(value), escape_formulas: true });
  return writeCsv([[...common, ...factors, ...metrics, "commit"], ...rows], { cast: { string: text } });
}

/** What a reader must know before any figure. */
export function describeRun({ manifest: { source, seeds, firstSeed, shard }, episodes }: Results): string {
  const part = shard.count > 1 ? ` This is only shard ${shard.index} of ${shard.count}.` : "";
  const over = `${seeds} seed${seeds === 1 ? "" : "s"}${firstSeed ? ` from ${firstSeed}` : ""}`;
  return `${episodes.length} episodes over ${over}, with ${describeSource(source)}.${part}`;
}

async function pageOf(results: Results, sections: readonly Section[], summary = ""): Promise<string> {
  return renderPage({
    title: `afford eval ${results.manifest.suite}`,
    subtitle: summary,
    banner: `${describeRun(results)} ${INTERVALS}`,
    body: [
      await Promise.all(sections.map(drawSection)),
      html`<h2>Made from</h2>`,
      drawFacts(factsOf(results.manifest)),
    ],
  });
}

function factsOf({ commit, source, seeds, firstSeed = 0, path, settings }: Manifest): Parameters<typeof drawFacts>[0] {
  return {
    Commit: commit,
    Answers: describeSource(source),
    ..."digest" in source && { "Model digest": source.digest },
    Seeds: `${firstSeed} to ${firstSeed + seeds - 1}`,
    ...path && { Input: path },
    Settings: html`<code>${writeYaml(settings, { lineWidth: 0, collectionStyle: "any" }).trim()}</code>`,
  };
}
