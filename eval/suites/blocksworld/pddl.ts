import { InputError } from "../../../intents/errors.ts";
import { LIMITS } from "../../../intents/input/limits.ts";

/** A predicate with its arguments, such as `["on", "a", "b"]`. */
export type Fact = readonly [predicate: string, ...blocks: string[]];

/** A problem of the four-operator Blocksworld, in lower case. */
export interface PddlProblem {
  readonly blocks: readonly string[];
  readonly init: readonly Fact[];
  readonly goal: readonly Fact[];
}

type Expression = string | Expression[];

const ARITIES = new Map(Object.entries({ on: 2, ontable: 1, clear: 1, holding: 1, handempty: 0 }));
const SUPPORTS = ["on", "ontable"];
const SPELLINGS = new Map([["on-table", "ontable"], ["arm-empty", "handempty"], ["hand-empty", "handempty"]]);

const isList = (expression: Expression): expression is Expression[] => Array.isArray(expression);

/** What follows a key, in the list of a definition that begins with it. */
const partOf = (definition: readonly Expression[], key: string): Expression[] | undefined =>
  definition.filter(isList).find(([head]) => head === key)?.slice(1);

const textOf = (expression: Expression): string =>
  isList(expression) ? `(${expression.map(textOf).join(" ")})` : expression;

/** Reads a problem as published. Undefined for a domain, which folders of problems often hold too. */
export function readProblem(text: string, name: string): PddlProblem | undefined {
  const refuse = (message: string) => new InputError(`${name}: ${message}`);
  const definitions = expressionsOf(text, refuse).filter(isList).filter(([head]) => head === "define");
  const [definition, another] = definitions.filter((parts) => !partOf(parts, "domain"));
  if (!definition && definitions.length > 0) return undefined;
  if (another) throw refuse("holds more than one problem. Give each a file of its own");
  const required = (key: string): Expression[] => {
    const found = partOf(definition ?? [], key);
    if (!found) throw refuse(`is no PDDL problem: (${key} ...) is missing`);
    return found;
  };
  const objects = required(":objects"), init = required(":init"), goal = required(":goal");

  // A dash gives the type of the names before it.
  const blocks = [...new Set(objects.filter((word, i) => word !== "-" && objects[i - 1] !== "-").map(String))];
  if (blocks.length > LIMITS.objects) throw refuse(`more than the limit of ${LIMITS.objects} blocks`);
  const factsOf = (expression: Expression): Fact[] => {
    const [head = "", ...rest] = isList(expression) ? expression : [];
    if (head === "and") return rest.flatMap(factsOf);
    const predicate = SPELLINGS.get(String(head)) ?? String(head), written = textOf(expression);
    if (ARITIES.get(predicate) !== rest.length) {
      throw refuse(`${written} is none of: ${[...ARITIES.keys()].join(", ")}`);
    }
    if (!rest.every((block) => blocks.includes(textOf(block)))) {
      throw refuse(`${written} names a block that is not among :objects`);
    }
    return [[predicate, ...rest.map(String)]];
  };
  const problem = { blocks, init: init.flatMap(factsOf), goal: goal.flatMap(factsOf) };
  const fault = faultOf(problem);
  if (fault) throw refuse(fault);
  return problem;
}

function expressionsOf(text: string, refuse: (message: string) => Error): Expression[] {
  const open: Expression[][] = [[]];
  for (const token of text.toLowerCase().replaceAll(/;[^\r\n]*/g, "").match(/[()]|[^\s()]+/g) ?? []) {
    if (token === "(") open.push([]);
    else if (token !== ")") open.at(-1)!.push(token);
    else if (open.length > 1) open.at(-2)!.push(open.pop()!);
    else throw refuse('a ")" closes nothing');
    if (open.length > 2 * LIMITS.goalDepth) throw refuse("is nested too deeply");
  }
  if (open.length > 1) throw refuse('a "(" is never closed');
  return open[0]!;
}

/** The towers at the start, each bottom first. */
export function towersOf({ init }: PddlProblem): string[][] {
  const above = new Map(init.filter(([predicate]) => predicate === "on").map(([, upper, lower]) => [lower!, upper!]));
  const bottoms = new Set(init.filter(([predicate]) => predicate === "ontable").map(([, bottom]) => bottom!));
  return [...bottoms].map((bottom) => {
    const tower = new Set([bottom]);
    for (const block of tower) if (above.has(block)) tower.add(above.get(block)!);
    return [...tower];
  });
}

function faultOf(problem: PddlProblem): string | undefined {
  if ([...problem.init, ...problem.goal].some(([predicate]) => predicate === "holding")) {
    return "an option is a pick and a place, so the hand must be empty at the start and at the end";
  }
  const standing = towersOf(problem).flat();
  const placesOf = (block: string) =>
    new Set(problem.init.filter(([predicate, upper]) => SUPPORTS.includes(predicate) && upper === block).map(String));
  const stray = problem.blocks.find((block) => !standing.includes(block) || placesOf(block).size > 1);
  return stray && `in :init, ${stray} does not stand in exactly one place`;
}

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
