/** One joint, as a controller sees it: what its sensors read, and what its servo is told. Radians or metres. */
export interface ServoJoint {
  readonly name: string;
  position: number;
  velocity: number;
  effort: number;
  readonly target: JointMotion;
  /** The most that the servo may exert besides bearing the arm's weight, in N m or N. */
  maxEffort: number;
  maxSpeed: number;
}

export interface JointMotion {
  position: number;
  velocity: number;
  acceleration: number;
}

export function restingJoint(name: string, position: number, maxEffort: number): ServoJoint {
  const target = { position, velocity: 0, acceleration: 0 };
  return { name, position, velocity: 0, effort: 0, target, maxEffort, maxSpeed: Infinity };
}

export function holdAt({ target }: ServoJoint, position: number): void {
  target.position = position;
  target.velocity = 0;
  target.acceleration = 0;
}

export interface Controller {
  /** An inactive controller rejects every goal. */
  readonly active: boolean;
  /** Whether it has a goal. */
  readonly busy: boolean;
  /** Ends its goal, if it has one, because the arm is taken from it. */
  interrupt(): void;
  /** Reads its joints and sets their targets, once before each step of `period` seconds. */
  update(time: number, period: number): void;
}
