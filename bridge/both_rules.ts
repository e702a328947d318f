import { InputError } from "../intents/errors.ts";
import { type Region, type Rules, rulesSchema } from "../intents/rules.ts";

type Join<T> = (first: T, second: T) => T;

/** The rules that allow only what both sets allow. */
export function bothRules(a: Rules, b: Rules): Rules {
  const both = <Key extends keyof Rules>(key: Key, join: Join<NonNullable<Rules[Key]>>) => {
    const first = a[key], second = b[key];
    return first === undefined || second === undefined ? first ?? second : join(first, second);
  };
  const all = <T>(first: T[], second: T[]): T[] => [...first, ...second];
  return {
    workspace: both("workspace", overlapOf),
    keep_out: both("keep_out", all),
    max_speed: both("max_speed", Math.min),
    max_grip_force: both("max_grip_force", Math.min),
    max_stack_height: both("max_stack_height", Math.min),
    max_drop: both("max_drop", Math.min),
    never_move: both("never_move", all),
    never_load: both("never_load", all),
    may_be_absent: both("may_be_absent", all),
  } satisfies Record<keyof Rules, unknown>;
}

function overlapOf(a: Region, b: Region): Region {
  const workspace = {
    min: a.min.map((low, axis) => Math.max(low, b.min[axis]!)),
    max: a.max.map((high, axis) => Math.min(high, b.max[axis]!)),
  };
  const overlap = rulesSchema.safeParse({ workspace }).data?.workspace;
  if (overlap) return overlap;
  throw new InputError("The profile's workspace and the one in the other rules do not overlap. Correct one of them.");
}
