import { createHash } from "node:crypto";
import { chainOf } from "../arm/kinematics.ts";
import type { ArmSpec } from "../arm/spec.ts";
import { fromXyzRpy, type Transform } from "../arm/transform.ts";
import { isMovable, parseUrdf, type Urdf } from "../arm/urdf.ts";
import { InputError } from "../intents/errors.ts";
import { quoteAll } from "../intents/parse.ts";
import type { Rules } from "../intents/rules.ts";
import { bothRules } from "./both_rules.ts";
import type { Offset, Profile } from "./profile.ts";

const HARDWARE_SPEED = 0.25;

export const transformOf = ({ xyz, rpy }: Offset): Transform => fromXyzRpy(xyz, rpy);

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
    toolOffset: transformOf(profile.tool_offset),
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
