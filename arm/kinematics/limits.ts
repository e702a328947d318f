import { InputError } from "../../intents/errors.ts";
import type { ArmSpec, Joints } from "../spec.ts";
import type { Joint } from "../urdf/urdf.ts";

/** What plans keep to for one joint, at full speed. */
export interface Limit {
  readonly name: string;
  readonly lower: number;
  readonly upper: number;
  readonly velocity: number;
  readonly acceleration: number;
}

/** URDF has no word for acceleration, and its velocities are often missing or placeholders. */
const ROTARY = { fastest: 2.5, unstated: 1, acceleration: 7 };
const LINEAR = { fastest: 0.5, unstated: 0.1, acceleration: 1 };

/** Leaves the controller room to catch up. */
const VELOCITY_SHARE = 0.9;

export function limitsOf(joints: readonly Joint[], { limits = {} }: Pick<ArmSpec, "limits">): Limit[] {
  const names = joints.map(({ name }) => name), unknown = Object.keys(limits).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new InputError(
      `Limits are given for ${JSON.stringify(unknown)}, but the arm's joints are ${names.join(", ")}.`,
    );
  }
  return joints.map(({ name, type, ...stated }) => {
    const tighter = limits[name] ?? {}, usual = type === "prismatic" ? LINEAR : ROTARY;
    const limit = {
      name,
      lower: Math.max(stated.lower, tighter.lower ?? -Infinity),
      upper: Math.min(stated.upper, tighter.upper ?? Infinity),
      velocity: VELOCITY_SHARE *
        Math.min(stated.velocity || usual.unstated, usual.fastest, tighter.velocity ?? Infinity),
      acceleration: Math.min(usual.acceleration, tighter.acceleration ?? Infinity),
    };
    if (limit.lower < limit.upper && limit.velocity > 0 && limit.acceleration > 0) return limit;
    throw new InputError(`The limits of the joint ${JSON.stringify(name)} leave it no room to move. Widen them.`);
  });
}

/** The first joint that is outside its range, if any. */
export function brokenLimit(limits: readonly Limit[], joints: Joints): Limit | undefined {
  return limits.find(({ lower, upper }, index) => !(joints[index]! >= lower && joints[index]! <= upper));
}
