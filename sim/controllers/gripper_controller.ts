import { type Controller, holdAt, type ServoJoint } from "./joints.ts";

/** How a motion of the fingers ended. A stall is fingers that stopped short of the goal, as they do on an object. */
export type GripEnding = "reached" | "stalled" | "canceled";

/** In the units of the gripper's joint. */
export interface GripperSettings {
  readonly goalTolerance: number;
  readonly stallSpeed: number;
  /** Seconds below `stallSpeed` that make a stall. */
  readonly stallTimeout: number;
  readonly lower: number;
  readonly upper: number;
  readonly maxSpeed: number;
  readonly usualEffort: number;
  /** As a controller that commands only a position does. */
  readonly ignoresEffort?: boolean;
}

export interface GripCommand {
  readonly position: number;
  /** 0 for the usual. */
  readonly effort: number;
  readonly speed?: number;
}

/** Behaves as ros2_control's gripper controllers do, whichever action carries the command. */
export class GripperController implements Controller {
  readonly active = true;
  #run: { readonly goal: number; stillFor: number; readonly end: (ending: GripEnding) => void } | undefined;

  constructor(readonly joint: ServoJoint, private readonly settings: GripperSettings) {}

  get busy(): boolean {
    return this.#run !== undefined;
  }

  /** Returns the means to cancel. A command that is replaced is cancelled. */
  start({ position, effort, speed }: GripCommand, end: (ending: GripEnding) => void): () => void {
    const { lower, upper, maxSpeed, usualEffort, ignoresEffort } = this.settings;
    this.interrupt();
    holdAt(this.joint, Math.min(Math.max(position, lower), upper));
    this.joint.maxEffort = effort > 0 && !ignoresEffort ? effort : usualEffort;
    this.joint.maxSpeed = speed !== undefined && speed > 0 ? Math.min(speed, maxSpeed) : maxSpeed;
    this.#run = { goal: position, stillFor: 0, end };
    return () => this.interrupt();
  }

  /** The fingers hold where they are, and so no longer squeeze. */
  interrupt(): void {
    if (!this.#run) return;
    holdAt(this.joint, this.joint.position);
    this.#end("canceled");
  }

  update(_time: number, period: number): void {
    const run = this.#run;
    if (!run) return;
    const { goalTolerance, stallSpeed, stallTimeout } = this.settings;
    run.stillFor = Math.abs(this.joint.velocity) > stallSpeed ? 0 : run.stillFor + period;
    if (Math.abs(run.goal - this.joint.position) < goalTolerance) this.#end("reached");
    else if (run.stillFor > stallTimeout) this.#end("stalled");
  }

  #end(ending: GripEnding): void {
    const run = this.#run;
    this.#run = undefined;
    run?.end(ending);
  }
}
