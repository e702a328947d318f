import type { Source } from "../input/parse.ts";
import { refuseMalformedGoal } from "./reader.ts";

/** A goal as users write it. */
export type GoalSpec = object;

/** Refuses a goal that would be wrong on any scene. */
export function parseGoal(source: Source): Source<GoalSpec> {
  refuseMalformedGoal(source);
  return source as Source<GoalSpec>;
}
