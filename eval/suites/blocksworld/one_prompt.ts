import { fewShotPrefix } from "../../../agent/models/yes_no.ts";
import type { LanguageModel } from "../../../intents/ports.ts";
import { type BlockMove, type PddlProblem, towersOf } from "./pddl.ts";

const RULES =
  "Plan in Blocksworld. A move takes a block with nothing on it, and puts it on the table or on a block with " +
  "nothing on it. Towers are listed bottom first. Reply with only the moves, one a line.";

const EXAMPLES = [
  ["Towers: p q; r\nGoal: p on r", "q on table\np on r"],
  ["Towers: r p q; s\nGoal: r on p, p on s", "q on table\np on s\nr on p"],
] as const;

/** Room for twice the moves that any problem needs, in tokens. */
const TOKENS_PER_BLOCK = 16;

/** The baseline: the whole plan from one prompt. It is read up to the first line that is no move. */
export async function planFromOnePrompt(
  problem: PddlProblem,
  model: LanguageModel,
  signal: AbortSignal,
): Promise<BlockMove[]> {
  const goal = problem.goal.map(([predicate, a, b]) =>
    predicate === "ontable" ? `${a} on table` : [a, predicate, b].join(" ").trim()
  );
  const question = `Towers: ${towersOf(problem).map((tower) => tower.join(" ")).join("; ")}\nGoal: ${goal.join(", ")}`;
  const { text } = await model.complete({
    kind: "whole plan",
    messages: [...fewShotPrefix(RULES, EXAMPLES), { role: "user", content: question }],
    maxTokens: TOKENS_PER_BLOCK * problem.blocks.length,
  }, signal);

  const moves: BlockMove[] = [];
  for (const line of text.toLowerCase().trim().split("\n")) {
    const [, block, onto] = /^\s*(\S+) on (?:the )?([^\s.]+)/.exec(line) ?? [];
    if (block === undefined) break;
    moves.push({ block, onto: onto === "table" ? undefined : onto });
  }
  return moves;
}
