import { createHash } from "node:crypto";
import { chainOf } from "../../arm/kinematics/forward.ts";
import { fromXyzRpy } from "../../arm/kinematics/transform.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { isMovable, parseUrdf, type Urdf } from "../../arm/urdf/urdf.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { type Region, type Rules, rulesSchema } from "../../intents/rules.ts";
import type { Profile } from "./profile.ts";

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

const HARDWARE_SPEED = 0.25;

/** Changes with an arm's joints and their limits, but not with comments, paths or a driver's settings. */
export function fingerprintOf({ joints }: Urdf): string {
  const rounded = (_key: string, value: unknown) => typeof value === "number" ? value.toFixed(6) : value;
  const text = JSON.stringify(joints.toSorted((a, b) => a.name < b.name ? -1 : 1), rounded);
  return `urdf-${createHash("sha256").update(text).digest("hex").slice(0, 12)}`;
}

/** What the planner needs, from a profile and the URDF that its robot sent. Throws an `InputError` if they clash. */
export function armSpecOf(profile: Profile, urdfText: string, moreRules: Rules = {}): ArmSpec {
  const rules = bothRules(profile.rules, moreRules);
  const { base, tip, gripper, table, limits, home } = profile;
  const urdf = parseUrdf(urdfText), names = chainOf(urdf, { base, tip }).joints.map(({ name }) => name);
  const refuse = (problem: string): never => {
    throw new InputError(`The profile "${profile.name}" ${problem}. The arm's joints are ${quoteAll(names)}.`);
  };
  const unknown = Object.keys({ ...home, ...limits }).filter((name) => !names.includes(name));
  if (unknown.length > 0) refuse(`names ${quoteAll(unknown)} under home or limits`);
  if (names.includes(gripper.joint)) refuse(`gives "${gripper.joint}", a joint of the arm, as gripper.joint`);
  const isOther = (name: string) =>
    urdf.joints.some((it) => it.name === name && isMovable(it)) && !names.includes(name);
  const unparkable = Object.keys(profile.parked).filter((name) => !isOther(name));
  if (unparkable.length > 0) refuse(`names ${quoteAll(unparkable)} under parked, which is for the URDF's other joints`);
  const strangers = Object.keys(profile.link_boxes).filter((link) => !urdf.links.some(({ name }) => name === link));
  if (strangers.length > 0) {
    throw new InputError(
      `The profile "${profile.name}" names ${quoteAll(strangers)} under link_boxes. ` +
        `The URDF's links are ${quoteAll(urdf.links.map(({ name }) => name))}.`,
    );
  }

  return {
    urdf: urdfText,
    linkBoxes: profile.link_boxes,
    parked: profile.parked,
    base,
    tip,
    toolOffset: fromXyzRpy(profile.tool_offset.xyz, profile.tool_offset.rpy),
    gripper: { ...gripper, effort: Math.min(gripper.effort, rules.max_grip_force ?? Infinity) },
    home: names.map((name) => home[name] ?? refuse(`has no value for "${name}" under home`)),
    table,
    limits,
    speed: profile.speed ?? (profile.hardware ? HARDWARE_SPEED : 1),
    obstacles: profile.obstacles.map(({ name, centre, size, yaw }) => ({
      name,
      size,
      pose: { position: centre, yaw },
    })),
    rules,
  };
}
