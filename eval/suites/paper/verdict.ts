import type { Section } from "../../../telemetry/pages/sections.ts";
import { groupsBy } from "../../../telemetry/statistics.ts";
import type { Difference } from "../../results/compare.ts";
import type { AnswerSource } from "../../suite.ts";

const TERMS = [
  ["task", "Bring all blocks close together. The goal earns a reward of 10."],
  ["search", "Before each real move, a method imagines a few sequences of moves. Each is called a simulation."],
  ["full", "Imagines any move, and asks the model what follows from it."],
  ["partial", "First asks the model which moves are possible, and imagines only those."],
  ["oracle", "Is told by the true rules which moves are possible."],
  ["palette, present", "A move may name any of ten colours, or only those on the table."],
  ["search score", "The mean reward of the simulations, as imagined."],
  ["leaf score, tree score", "The mean value of the last imagined states, and of all of them."],
  ["accumulated reward", "The reward of the best simulation, as imagined."],
  ["online evaluation", "The reward that the real moves earned."],
];

export const terms: Section = { title: "Terms", table: { columns: ["Term", "Meaning"], rows: TERMS } };

const countOf = (found: readonly Difference[], wanted: Difference["verdict"]): number =>
  found.filter(({ verdict }) => verdict === wanted).length;

function findingOf(found: readonly Difference[]): string {
  if (countOf(found, "lower") > 0) return "This run does not show that ordering, and some of its results go against it";
  const higher = countOf(found, "higher");
  if (higher === 0) return "This run neither shows that ordering nor rules it out";
  return higher === found.length ? "This run shows that ordering" : "This run shows that ordering only in part";
}

/** What the paired differences say of the paper's ordering. Each is of a later method less an earlier one. */
export function verdict(found: readonly Difference[], source: AnswerSource): Section {
  const claims = groupsBy(found, ({ methods }) => methods).map((group) => {
    const [worse, better] = group[0].methods, above = countOf(group, "higher"), below = countOf(group, "lower");
    return `${better} is clearly above ${worse} in ${above} of ${group.length} comparisons, and clearly below in ${below}`;
  });
  const finding = findingOf(found);
  return {
    title: "Verdict",
    note: "The paper says that a planner does better if it first asks a language model which moves are possible " +
      "(partial) than if it tries any move (full), and best if it is told (oracle). " +
      (found.length > 0 ? `${finding}: ${claims.join("; ")}.` : "This run has no two of those methods to compare.") +
      (source.kind === "simulated" ? " Its model is simulated, so it says nothing of any real one." : ""),
  };
}
