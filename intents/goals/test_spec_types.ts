// `deno task check` is the test here: it fails if a right goal is refused, or a wrong one is taken.
import type { GoalSpec } from "./spec.ts";

const frozen = [
  { figure: ["a", 2], points: [[0, 0], [0, 1]], at: [[0.4, 0], "corner"] },
  { groups: [{ label: ["red", "blue"], except: ["a"] }, ["b", "c"]] },
  { then: [{ between: ["a", "b", "c"] }, [{ shift: ["a", [0, 0.1]] }]] },
] as const;

export const RIGHT: GoalSpec[] = [
  frozen,
  { inside: [{ label: "block" }, { label: "bowl" }], per: "colour" },
  { stack: { label: "block", sort: "biggest" }, at: "top left corner" },
  { place: [{ label: "block" }, "corner"], one_each: true },
  { stack: ["plate", ["book", "can"], "ball"] },
  { on: [{ label: "block", nearest: "bowl", first: 1 }, { label: "book", any: 1 }] },
];

export const WRONG: GoalSpec[] = [
  // @ts-expect-error There is no such condition.
  { stak: ["a", "b"] },
  // @ts-expect-error It takes two selectors.
  { inside: ["a"] },
  // @ts-expect-error A nested description is checked too.
  { stack: { except: { lable: "red" } } },
  // @ts-expect-error There is no such direction.
  { row: ["a", "b"], direction: "up" },
  // @ts-expect-error An offset is in numbers.
  { then: [{ shift: ["a", ["left", 1]] }] },
];
