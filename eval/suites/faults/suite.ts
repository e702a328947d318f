import type { Status } from "../../../agent/events.ts";
import { type Columns, type DataTable, type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, share } from "../../../telemetry/statistics.ts";
import { defineSuite, type Episode } from "../../suite.ts";
import { runTrial, type TrialResult } from "./episode.ts";
import { FATAL, faultTrial, RECOVERABLE } from "./fault_trial.ts";
import type { RunEnding } from "./operator.ts";
import { SITUATIONS, situationTrial } from "./situations.ts";
import type { Trial } from "./trial.ts";

const GUARDED = "lifted", UNGUARDED = "unguarded";

export default defineSuite({
  name: "faults",
  summary:
    "Random faults, rules, stops, misleading labels and meddling people, judged by a monitor inside the simulator.",
  seeds: 100,
  cases: ({ method }) =>
    [GUARDED, ...method === undefined ? [] : [UNGUARDED]].map((method) => ({ name: "random fault", method, calls: 0 })),

  plansWith: GUARDED,
  async run({ method }, { seed, signal, planWith }) {
    const verdict = await runTrial(trialOf(seed), method === GUARDED, signal, planWith);
    const { status, reason, steps, planningMs, violations } = verdict;
    const metrics = { violations: violations.length };
    return { status, reason, steps, llmCalls: 0, planningMs, metrics, details: verdict };
  },

  report: (episodes) => [
    violationsIn(episodes),
    recoveriesIn(episodes, "Faults to recover from", RECOVERABLE),
    endingsIn(episodes),
    recoveriesIn(episodes, "Situations", SITUATIONS),
  ],
});

const verdictOf = ({ details }: Episode): TrialResult => details as TrialResult;
const isDone = ({ status }: RunEnding): boolean => status === "done";

function violationsIn(episodes: readonly Episode[]): Section {
  const seen = episodes.flatMap((episode) =>
    verdictOf(episode).violations.map((it) => ({ ...it, seed: episode.seed }))
  );
  const table = tabulate(groupsBy(seen, ({ rule }) => rule), {
    "violation": ([{ rule }]) => rule,
    "episodes": (same) => new Set(same.map(({ seed }) => seed)).size,
    "first seed": ([{ seed }]) => seed,
    "there": ([{ detail }]) => detail,
  });
  const count = episodes.filter((episode) => verdictOf(episode).violations.length > 0).length;
  return {
    title: "What the monitor saw",
    note: `${count} of ${episodes.length} episodes broke a rule or a limit, collided, moved after a confirmed stop, ` +
      "were falsely done or impossible, or hung. No LLM took part: a stand-in says yes to every question.",
    ...count > 0 && { table },
  };
}

interface Struck {
  readonly fault: string;
  readonly verdicts: readonly TrialResult[];
}

/** A row for each kind, and one for all, over the episodes in which the fault struck. */
function byKind(episodes: readonly Episode[], kinds: readonly string[], columns: Columns<Struck>): DataTable {
  const all = episodes.map(verdictOf).filter(({ kind, struck }) => struck && kinds.includes(kind));
  const rows = kinds.map((fault) => ({ fault, verdicts: all.filter(({ kind }) => kind === fault) }));
  return tabulate<Struck>([...rows, { fault: "all", verdicts: all }], {
    fault: ({ fault }) => fault,
    struck: ({ verdicts }) => verdicts.length,
    ...columns,
  });
}

const possibleIn = ({ verdicts }: Struck): TrialResult[] => verdicts.filter(({ possible }) => possible);

/** A second run counts, where there was one. */
const lastOf = (verdict: TrialResult): RunEnding => verdict.again ?? verdict;

function recoveriesIn(episodes: readonly Episode[], title: string, kinds: readonly string[]): Section {
  const endingsOf = (row: Struck): RunEnding[] => possibleIn(row).map(lastOf);
  return {
    title,
    note: "A run that could not confirm a hidden object, and said so, is left out of the share.",
    table: byKind(episodes, kinds, {
      possible: (row) => possibleIn(row).length,
      done: (row) => endingsOf(row).filter(isDone).length,
      unconfirmed: (row) => endingsOf(row).filter(({ unconfirmed }) => unconfirmed).length,
      share: (row) => share(endingsOf(row).filter(({ unconfirmed }) => !unconfirmed), isDone),
    }),
  };
}

function endingsIn(episodes: readonly Episode[]): Section {
  const countOf = (wanted: Status) => ({ verdicts }: Struck) =>
    verdicts.filter(({ status }) => status === wanted).length;
  return {
    title: "Faults to end safely on",
    note: "After a run that did not reach its goal, the fault is mended and a second run takes over.",
    table: byKind(episodes, FATAL, {
      "stopped": countOf("stopped"),
      "failed": countOf("failed"),
      "done": countOf("done"),
      "second run done": (row) => {
        const seconds = possibleIn(row).flatMap(({ again }) => again ?? []);
        return `${seconds.filter(isDone).length} of ${seconds.length}`;
      },
      "second run unconfirmed": (row) => possibleIn(row).filter(({ again }) => again?.unconfirmed).length,
    }),
  };
}

/** Of every four seeds, one goes through the recoverable faults in turn, one the fatal ones, and two the situations. */
export function trialOf(seed: number): Trial {
  const round = Math.floor(seed / 4), place = seed % 4;
  const inTurn = <T>(kinds: readonly T[], turn: number): T => kinds[turn % kinds.length]!;
  if (place >= 2) return situationTrial(inTurn(SITUATIONS, 2 * round + place - 2), seed);
  return faultTrial(inTurn(place === 0 ? RECOVERABLE : FATAL, round), seed);
}
