import type { Status } from "../../../agent/events.ts";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, quantile, share } from "../../../telemetry/statistics.ts";
import { type EpisodeGroup, valuesOf } from "../../results/measures.ts";
import type { Episode } from "../../suite.ts";

const VERDICTS = ["right", "wrong, called done", "wrong answer", "wrong decline", "failed"] as const;

export type Verdict = typeof VERDICTS[number];

interface Details {
  readonly verdict: Verdict;
  readonly say: readonly string[];
  /** The model's replies, and the goals in words. */
  readonly said: readonly string[];
}

/** Declining is right only where the case asks for it, even if the table happens to pass the check. */
export function verdictOf(status: Status, faults: readonly string[], shouldDecline: boolean): Verdict {
  if (status === "done") return faults.length === 0 ? "right" : "wrong, called done";
  if (status === "answered") return faults.length === 0 ? "right" : "wrong answer";
  if (status !== "declined" && status !== "impossible") return "failed";
  return shouldDecline && faults.length === 0 ? "right" : "wrong decline";
}

const detailsOf = ({ details }: Episode) => details as Details;
const is = (verdict: Verdict) => (episode: Episode) => detailsOf(episode).verdict === verdict;
const tally = (episodes: readonly Episode[]) =>
  episodes.length === 0 ? undefined : `${episodes.filter(is("right")).length}/${episodes.length}`;

export function report(episodes: readonly Episode[]): Section[] {
  // Seeds repeat the same instructions, so pooling them would narrow the intervals for nothing.
  const groupOf = ({ method, factors, seed }: Episode) =>
    `${method === "reference" ? "reference goals" : factors.part}${seed > 0 ? `, seed ${seed}` : ""}`;
  const groups = groupsBy(episodes, groupOf), names = groups.map(([first]) => groupOf(first));
  return [{
    title: "How instructions ended",
    note:
      "The instructions and their checks are model-labelled. Reference goals use no LLM, and nor does any planning. " +
      "Seconds are the median that the model took for an instruction when it was really asked.",
    table: tabulate(groups, {
      "part": ([first]) => groupOf(first),
      "episodes": (group) => group.length,
      "share right": (group) => share(group, is("right")),
      "share wrong, called done": (group) => share(group, is("wrong, called done")),
      ...Object.fromEntries(VERDICTS.map((it) => [it, (group: EpisodeGroup) => group.filter(is(it)).length])),
      "model seconds": (group) => quantile(valuesOf(group, "modelSeconds"), 0.5),
    }),
  }, {
    title: "Right, by kind",
    table: {
      columns: ["kind", ...names],
      rows: groupsBy(episodes, ({ factors }) => factors.kind).map((kind) => [
        kind[0].factors.kind,
        ...names.map((name) => tally(kind.filter((episode) => groupOf(episode) === name))),
      ]),
    },
  }, {
    title: "Errors",
    table: tabulate(episodes.filter((episode) => !is("right")(episode)), {
      "case": ({ name }) => name,
      "part": groupOf,
      "verdict": (episode) => detailsOf(episode).verdict,
      "instruction": (episode) => episode.factors.part === "set-aside" ? undefined : detailsOf(episode).say.join(" / "),
    }),
  }];
}
