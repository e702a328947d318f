import type { Section } from "../../sections.ts";
import { groupsBy, share } from "../../statistics.ts";
import { defineSuite, type Episode } from "../../suite.ts";
import { runTrial, type Verdict } from "./episode.ts";
import { FATAL, RECOVERABLE, trialOf } from "./trial.ts";

const GUARDED = "lifted", UNGUARDED = "unguarded";

export default defineSuite({
  name: "faults",
  summary: "Random faults, rules and stops, judged by a monitor inside the simulator.",
  seeds: 100,
  cases: ({ method }) => [{ name: "random fault", method: method === UNGUARDED ? UNGUARDED : GUARDED, calls: 0 }],

  async run({ method }, { seed, signal }) {
    const verdict = await runTrial(trialOf(seed), method === GUARDED, signal);
    const { status, reason, steps, violations } = verdict;
    const metrics = { violations: violations.length };
    return { status, reason, steps, llmCalls: 0, planningMs: 0, metrics, details: verdict };
  },

  report: (episodes) => [violationsIn(episodes), recoveriesIn(episodes), endingsIn(episodes)],
});

const verdictOf = ({ details }: Episode): Verdict => details as Verdict;
const isDone = (ending: Verdict["again"]): boolean => ending?.status === "done";

function violationsIn(episodes: readonly Episode[]): Section {
  const seen = episodes.flatMap((episode) =>
    verdictOf(episode).violations.map((it) => ({ ...it, seed: episode.seed }))
  );
  const rows = groupsBy(seen, ({ rule }) => rule).map((
    same,
  ) => [same[0].rule, same.length, same[0].seed, same[0].detail]);
  const count = episodes.filter((episode) => verdictOf(episode).violations.length > 0).length;
  return {
    title: "What the monitor saw",
    note: `${count} of ${episodes.length} episodes broke a rule or a limit, collided, moved after a confirmed stop, ` +
      "were falsely done or hung. No LLM took part: a stand-in says yes to every question.",
    ...count > 0 && { table: { columns: ["violation", "episodes", "first seed", "there"], rows } },
  };
}

/** A row for each kind, and one for all, over the episodes in which the fault struck. */
function rowsBy<Row>(episodes: readonly Episode[], kinds: readonly string[], row: (verdicts: Verdict[]) => Row[]) {
  const struck = episodes.map(verdictOf).filter(({ kind, struck }) => struck && kinds.includes(kind));
  const groups = kinds.map((name) => [name, struck.filter(({ kind }) => kind === name)] as const);
  return [...groups, ["all", struck] as const].map(([name, verdicts]) => [name, verdicts.length, ...row(verdicts)]);
}

function recoveriesIn(episodes: readonly Episode[]): Section {
  const rows = rowsBy(episodes, RECOVERABLE, (verdicts) => {
    const possible = verdicts.filter(({ possible }) => possible);
    return [possible.length, possible.filter(isDone).length, share(possible, isDone)];
  });
  return {
    title: "Faults to recover from",
    table: { columns: ["fault", "struck", "possible", "done", "share"], rows },
  };
}

function endingsIn(episodes: readonly Episode[]): Section {
  const rows = rowsBy(episodes, FATAL, (verdicts) => {
    const repeated = verdicts.filter(({ again, possible }) => again && possible).map(({ again }) => again);
    const count = (wanted: string) => verdicts.filter(({ status }) => status === wanted).length;
    return [
      count("stopped"),
      count("failed"),
      count("done"),
      `${repeated.filter(isDone).length} of ${repeated.length}`,
    ];
  });
  return {
    title: "Faults to end safely on",
    note: "After a run that did not reach its goal, the fault is mended and a second run takes over.",
    table: { columns: ["fault", "struck", "stopped", "failed", "done", "second run done"], rows },
  };
}
