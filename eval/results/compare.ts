import { InputError, quoteAll } from "../../intents/errors.ts";
import { type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { type Estimate, groupsBy, LEAST_UNANIMOUS, mean } from "../../telemetry/statistics.ts";
import { describeSource } from "../runner/model_source.ts";
import type { Episode } from "../suite.ts";
import { keysOf, measuresOf } from "./measures.ts";
import { differencesIn, keyOfEpisode, type Results } from "./results.ts";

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

/** Pairs episodes by name, method and seed. With `methods`, it pairs A's of the first with B's of the second. */
export function differences(
  a: readonly Episode[],
  b: readonly Episode[],
  methods?: readonly [string, string],
): Difference[] {
  const partners = new Map(b.map((episode) => [keyOfEpisode(episode), episode]));
  const pairs = a.filter(({ method }) => method === (methods?.[0] ?? method)).flatMap((one) => {
    const other = partners.get(keyOfEpisode({ ...one, method: methods?.[1] ?? one.method }));
    if (!other) return [];
    const origin = { factors: one.factors, methods: [one.method, other.method] as const };
    return { origin, inA: measuresOf(one), inB: measuresOf(other) };
  });
  return groupsBy(pairs, ({ origin }) => origin).flatMap((group) =>
    keysOf(group.map(({ inA }) => inA)).flatMap((measure) => {
      const figures = differenceOf(group.map(({ inA, inB }) => [inA[measure], inB[measure]]));
      return figures ? { ...group[0].origin, measure, ...figures } : [];
    })
  );
}

/** Over the pairs that have both their values. Undefined if none has. */
function differenceOf(
  pairs: readonly (readonly [number | undefined, number | undefined])[],
): Pick<Difference, "a" | "b" | "difference" | "verdict"> | undefined {
  const whole = pairs.flatMap(([a, b]) => a === undefined || b === undefined ? [] : { a, b });
  const [a, b] = [mean(whole.map(({ a }) => a)), mean(whole.map(({ b }) => b))];
  const difference = mean(whole.map(({ a, b }) => b - a));
  if (!a || !b || !difference) return undefined;
  const verdict = whole.every(({ a, b }) => a === b) ? "identical" : verdictOn(difference);
  return { a: a.value, b: b.value, difference, verdict };
}

function verdictOn({ value, low, high, n }: Estimate): Difference["verdict"] {
  if (low === undefined || high === undefined || (low <= 0 && high >= 0)) return "inconclusive";
  if (high - low < 1e-9 && n < LEAST_UNANIMOUS) return "inconclusive";
  return value > 0 ? "higher" : "lower";
}

/** The paired differences between two runs, as data and as tables. The share of tasks done comes last, where a terminal shows it. */
export function compare(
  a: Results,
  b: Results,
  methods?: readonly [string, string],
): { found: Difference[]; sections: Section[] } {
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
  const changes = (["settings", "path", "commit"] as const).flatMap((key) =>
    differencesIn(key, a.manifest[key], b.manifest[key])
  );
  const note = `A: ${describeSource(a.manifest.source)}. B: ${describeSource(b.manifest.source)}. ` +
    (changes.length > 0 ? `They differ in ${changes.join(", ")}. ` : "") +
    `${found.length - shown.length} of ${found.length} measures are identical in every pair, and are left out. ` +
    "Each 95 % interval stands alone, so about one in twenty of those with no true difference misses zero.";
  const others = shown.filter(({ measure }) => measure !== "done");
  const sections = [
    { title: "Paired differences", note, ...others.length > 0 && { table: tableOf(others) } },
    { title: "The share of tasks done", table: tableOf(found.filter(({ measure }) => measure === "done")) },
  ];
  return { found, sections };
}

const tableOf = (found: readonly Difference[]) =>
  tabulate(found, {
    "Case": ({ factors }) => Object.values(factors).join(", "),
    "Method": ({ methods }) => [...new Set(methods)].join(" → "),
    "Measure": ({ measure }) => measure,
    "Pairs": ({ difference }) => difference.n,
    "A": ({ a }) => a,
    "B": ({ b }) => b,
    "B − A": ({ difference }) => difference,
    "B is": ({ verdict }) => verdict,
  });
