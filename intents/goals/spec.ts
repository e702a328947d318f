import { z } from "zod";
import { quoteAll, refusingAs } from "../errors.ts";
import { LIMITS } from "../input/limits.ts";
import { parse, type Path, type Source } from "../input/parse.ts";
import { CONDITIONS } from "./conditions/mod.ts";
import type { ConditionDefinition } from "./selectors/clause.ts";
import { selectorSchema } from "./selectors/description.ts";

/**
 * A goal as users write it: a condition with its modifiers, or a list of goals that must hold together. docs/goals.md
 * has every key.
 *
 * ```ts
 * const goal: GoalSpec = [{ stack: ["a", "b"], at: "centre" }, { inside: [{ label: "ball" }, "bowl"] }];
 * ```
 */
export type GoalSpec = GoalEntry | readonly GoalSpec[];

/**
 * Has a key for each registered condition and each of their modifiers.
 * @internal
 */
export interface GoalEntry extends Readonly<Partial<Values & Modifiers> & z.infer<typeof generalSchema>> {
  readonly then?: readonly GoalSpec[];
  readonly any?: readonly GoalSpec[];
}

type Conditions = typeof CONDITIONS;
type Values = { [Key in keyof Conditions]: z.infer<Conditions[Key]["value"]> };
type Modifiers = Intersection<z.infer<NonNullable<Conditions[keyof Conditions]["modifiers"]>>>;
type Intersection<Union> = (Union extends unknown ? (it: Union) => void : never) extends (it: infer All) => void ? All
  : never;

export const DEFINITIONS: ReadonlyMap<string, ConditionDefinition> = new Map(Object.entries(CONDITIONS));

const MAIN_KEYS = [...DEFINITIONS.keys(), "then", "any"];

/** The conditions and combiners of an entry, in the order written. */
export const mainKeysOf = (entry: object): string[] => Object.keys(entry).filter((key) => MAIN_KEYS.includes(key));

const modifiersOf = (key: string): z.ZodRawShape => DEFINITIONS.get(key)?.modifiers?.shape ?? {};

/** Modifiers that any entry takes. */
const generalSchema = z.object({
  per: z.enum(["colour", "kind", "label"]).optional()
    .describe("Applies the entry once for each colour, kind or label, with its descriptions kept to those objects."),
  when: selectorSchema.exactOptional().describe("The entry applies only if this matches something before any move."),
  unless: selectorSchema.exactOptional().describe("The entry applies only if this matches nothing before any move."),
});

/** An entry needs a condition or a combiner, and each of its other keys must be a modifier of theirs. */
function faultOfKeys(value: unknown): string | undefined {
  const entry = typeof value === "object" && value !== null ? value : {}, main = mainKeysOf(entry);
  const modifiers = new Set([...main.map(modifiersOf), generalSchema.shape].flatMap(Object.keys));
  const unknown = Object.keys(entry).find((key) => !main.includes(key) && !modifiers.has(key));
  if (unknown === undefined && main.length > 0) return undefined;
  const fault = unknown === undefined
    ? 'expected a condition such as "stack: [a, b]"'
    : `unknown key ${quoteAll([unknown])}`;
  return `${fault}. Valid keys: ${[...MAIN_KEYS, ...main.length > 0 ? modifiers : []].join(", ")}`;
}

const nestedSchema: z.ZodType<GoalSpec> = z.lazy(() => z.union([entrySchema, listSchema])).meta({
  id: "goal",
  description: "What must hold on the table: one entry, or a list of goals that hold together. In [A, B], A is what " +
    "moves, and several objects go in a list of their own. x points away from the robot, to the top, and y to the left.",
});

const listSchema = z.array(nestedSchema).min(1, "expected at least one condition");

const modifierShape: z.ZodRawShape = Object.assign({}, ...MAIN_KEYS.map(modifiersOf));

const anyKeyOf = (keys: readonly string[]) => ({ anyOf: keys.map((key) => ({ required: [key] })) });

const entrySchema = z.strictObject({
  ...Object.fromEntries(
    DEFINITIONS.entries().map(([key, it]) => [key, it.value.exactOptional().describe(it.description)]),
  ),
  then: listSchema.exactOptional().describe("The goals hold one after the other."),
  any: listSchema.exactOptional().describe("One of the goals holds."),
  ...z.object(modifierShape).partial().shape,
  ...generalSchema.shape,
}, { error: ({ input }) => faultOfKeys(input) }).superRefine((entry, context) => {
  const fault = faultOfKeys(entry);
  if (fault) return context.addIssue(fault);
  for (const key of mainKeysOf(entry)) {
    const issues = DEFINITIONS.get(key)?.modifiers?.safeParse(entry).error?.issues ?? [];
    for (const { path, message } of issues) context.addIssue({ code: "custom", path, message });
  }
}).meta({
  id: "entry",
  description: "One or more conditions, and their modifiers beside them.",
  // A refinement leaves no trace in JSON Schema, so its rules on keys are said again.
  ...anyKeyOf(MAIN_KEYS),
  dependencies: Object.fromEntries(
    Object.keys(modifierShape).map((name) => [name, anyKeyOf(MAIN_KEYS.filter((key) => name in modifiersOf(key)))]),
  ),
});

/** The first place where a goal is too deep, has too many values, or holds too long a text. */
function excessIn(goal: unknown): { path: Path; message: string } | undefined {
  let values = 0;
  const walk = (value: unknown, path: Path): ReturnType<typeof excessIn> => {
    if (++values > LIMITS.goalValues) {
      return { path: [], message: `more than the limit of ${LIMITS.goalValues} values. Give it in several parts` };
    }
    if (typeof value === "string" && value.length > LIMITS.labelCharacters) {
      return { path, message: `longer than the limit of ${LIMITS.labelCharacters} characters` };
    }
    if (typeof value !== "object" || value === null) return;
    // A level of a goal is a mapping and a list.
    if (path.length === 2 * LIMITS.goalDepth) {
      return { path: [], message: `nested more deeply than the limit of ${LIMITS.goalDepth}` };
    }
    for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const excess = walk(part, [...path, key]);
      if (excess) return excess;
    }
  };
  return walk(goal, []);
}

/** The schema of a goal. Its size is checked first, so that nothing recurses into one that is too large. */
export const goalSchema: z.ZodType<GoalSpec> = z.preprocess((goal, context) => {
  const excess = excessIn(goal);
  if (excess) context.addIssue({ code: "custom", path: [...excess.path], message: excess.message });
  return goal;
}, nestedSchema);

/** Refuses a goal that is wrong whatever the scene. It needs none, since the arm may have to move before it can see one. */
export function parseGoal(source: Source): Source<GoalSpec> {
  refusingAs("invalid_goal", () => parse(goalSchema, source));
  // Zod's copy has its keys in the schema's order, and conditions are laid out in the order written.
  return source as Source<GoalSpec>;
}
