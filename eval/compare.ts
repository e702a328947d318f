import { InputError } from "../intents/errors.ts";
import { quoteAll } from "../intents/parse.ts";
import { differencesIn, keyOfEpisode, type Results } from "./results.ts";
import type { Section } from "./sections.ts";
import { describeSource } from "./source.ts";
import { type Estimate, LEAST_UNANIMOUS, mean } from "./statistics.ts";
import type { Episode } from "./suite.ts";
import { isDone, keysOf, rowsOf } from "./summary.ts";

/** B less A in one measure, over episodes that share a case and a seed. */
export interface Difference {
  readonly factors: Episode["factors"];
  /** A's and B's. */
  readonly methods: readonly [string, string];
  readonly measure: string;
  readonly a: number;
  readonly b: number;
  readonly difference: Estimate;
  readonly verdict: "identical" | "inconclusive" | "higher" | "lower";
}

function measuresOf(episode: Episode): Readonly<Record<string, number | undefined>> {
  const { steps, llmCalls, planningMs, metrics } = episode;
  return { done: Number(isDone(episode)), steps, llmCalls, planningMs, ...metrics };
}

/** Pairs episodes by name, method and seed. With `methods`, it pairs A's of the first with B's of the second. */
export function differences(
  a: readonly Episode[],
  b: readonly Episode[],
  methods?: readonly [string, string],
): Difference[] {
  const partners = new Map(b.map((episode) => [keyOfEpisode(episode), episode]));
  const partnerOf = (one: Episode) => partners.get(keyOfEpisode({ ...one, method: methods?.[1] ?? one.method }));
  const paired = a.filter((one) => one.method === (methods?.[0] ?? one.method) && partnerOf(one));
  return rowsOf(paired).flatMap((group) => {
    const pairs = group.map((one) => [measuresOf(one), measuresOf(partnerOf(one)!)] as const);
    const { factors, method } = group[0];
    return keysOf(pairs.map(([first]) => first)).flatMap((measure) => {
      const values = pairs.flatMap(([{ [measure]: x }, { [measure]: y }]) =>
        x === undefined || y === undefined ? [] : [{ x, y }]
      );
      const difference = mean(values.map(({ x, y }) => y - x));
      if (!difference) return [];
      return {
        factors,
        methods: methods ?? [method, method],
        measure,
        a: mean(values.map(({ x }) => x))!.value,
        b: mean(values.map(({ y }) => y))!.value,
        difference,
        verdict: values.every(({ x, y }) => x === y) ? "identical" : verdictOn(difference),
      };
    });
  });
}

function verdictOn({ value, low, high, n }: Estimate): Difference["verdict"] {
  if (low === undefined || high === undefined || (low <= 0 && high >= 0)) return "inconclusive";
  if (high - low < 1e-9 && n < LEAST_UNANIMOUS) return "inconclusive";
  return value > 0 ? "higher" : "lower";
}

/** The paired differences between two runs, as data and as a table. */
export function compare(
  a: Results,
  b: Results,
  methods?: readonly [string, string],
): { found: Difference[]; section: Section } {
  if (a.manifest.suite !== b.manifest.suite) {
    throw new InputError(`A is a run of ${a.manifest.suite} and B of ${b.manifest.suite}. Compare runs of one suite.`);
  }
  const methodsOf = ({ episodes }: Results) => [...new Set(episodes.map(({ method }) => method))];
  const [inA, inB] = [methodsOf(a), methodsOf(b)];
  const found = differences(
    a.episodes,
    b.episodes,
    methods ?? (inA.length === 1 && inB.length === 1 ? [inA[0]!, inB[0]!] : undefined),
  );
  if (found.length === 0) {
    const cure = `To compare two methods, add --methods X,Y. A has ${quoteAll(inA)}, and B has ${quoteAll(inB)}`;
    throw new InputError(`No episode of A shares its name, method and seed with one of B. ${cure}`);
  }
  const shown = found.filter(({ verdict }) => verdict !== "identical");
  const rows = shown.map(({ factors, methods, measure, a, b, difference, verdict }) => [
    Object.values(factors).join(", "),
    [...new Set(methods)].join(" → "),
    ...[measure, difference.n, a, b, difference, verdict],
  ]);
  const changes = (["settings", "path", "commit"] as const).flatMap((key) =>
    differencesIn(key, a.manifest[key], b.manifest[key])
  );
  const note = `A: ${describeSource(a.manifest.source)}. B: ${describeSource(b.manifest.source)}. ` +
    (changes.length > 0 ? `They differ in ${changes.join(", ")}. ` : "") +
    `${found.length - shown.length} of ${found.length} measures are identical in every pair, and are left out. ` +
    "Each 95 % interval stands alone, so about one in twenty of those with no true difference misses zero.";
  const columns = ["Case", "Method", "Measure", "Pairs", "A", "B", "B − A", "B is"];
  return { found, section: { title: "Paired differences", note, ...rows.length > 0 && { table: { columns, rows } } } };
}
