import type { PddlProblem } from "./pddl.ts";

/** One option: a block onto another, or onto the table. */
export interface BlockMove {
  readonly block: string;
  readonly onto: string | undefined;
}

/**
 * Replays moves by the domain's four operators, two to a move, and says what goes wrong, if anything. It works on the
 * problem's own facts, and shares nothing with the planner.
 */
export function faultInReplay({ init, goal }: PddlProblem, moves: readonly BlockMove[]): string | undefined {
  const state = new Set(init.map((fact) => fact.join(" ")));
  // All four operators delete just what they require.
  const apply = (requires: string[], adds: string[]) => {
    if (!requires.every((fact) => state.delete(fact))) return false;
    for (const fact of adds) state.add(fact);
    return true;
  };
  for (const [index, { block: x, onto: y }] of moves.entries()) {
    const under = [...state].find((fact) => fact.startsWith(`on ${x} `))?.split(" ")[2];
    const picked = under === undefined
      ? apply([`clear ${x}`, `ontable ${x}`, "handempty"], [`holding ${x}`])
      : apply([`clear ${x}`, `on ${x} ${under}`, "handempty"], [`holding ${x}`, `clear ${under}`]);
    const placed = picked &&
      (y === undefined
        ? apply([`holding ${x}`], [`clear ${x}`, "handempty", `ontable ${x}`])
        : apply([`holding ${x}`, `clear ${y}`], [`clear ${x}`, "handempty", `on ${x} ${y}`]));
    if (!placed) return `move ${index + 1}, ${x} onto ${y ?? "the table"}, is not allowed`;
  }
  const unmet = goal.find((fact) => !state.has(fact.join(" ")));
  return unmet && `(${unmet.join(" ")}) does not hold at the end`;
}
