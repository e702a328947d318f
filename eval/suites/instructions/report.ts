import type { Status } from "../../../agent/events.ts";
import type { Section } from "../../../telemetry/pages/sections.ts";
import { groupsBy, quantile, share } from "../../../telemetry/statistics.ts";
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
    table: {
      columns: ["part", "episodes", "share right", "share wrong, called done", ...VERDICTS, "model seconds"],
      rows: groups.map((group) => [
        groupOf(group[0]),
        group.length,
        share(group, is("right")),
        share(group, is("wrong, called done")),
        ...VERDICTS.map((verdict) => group.filter(is(verdict)).length),
        quantile(group.flatMap(({ metrics }) => metrics.modelSeconds ?? []), 0.5),
      ]),
    },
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
    table: {
      columns: ["case", "part", "verdict", "instruction"],
      rows: episodes.filter((episode) => !is("right")(episode)).map((episode) => {
        const { verdict, say } = detailsOf(episode);
        return [
          episode.name,
          groupOf(episode),
          verdict,
          episode.factors.part === "set-aside" ? undefined : say.join(" / "),
        ];
      }),
    },
  }];
}
