import type { GripperNode } from "../drivers/driver.ts";
import type { Rig } from "../physics/rig.ts";
import { type Controller, holdAt, type ServoJoint } from "./joints.ts";

/** How a motion of the fingers ended. A stall is fingers that stopped short of the goal, as they do on an object. */
export type GripEnding = "reached" | "stalled" | "canceled";

/** Of the gap between the fingers, in metres and seconds. */
const GAP = { goalTolerance: 0.001, stallSpeed: 0.002, stallTimeout: 0.05, usualSpeed: 0.2 };

/** Behaves as ros2_control's gripper controllers do, whichever action carries the command. */
export class GripperController implements Controller {
  readonly active = true;
  /** Metres between the fingers for each unit of the joint. */
  readonly gap: number;
  #run: { readonly goal: number; stillFor: number; readonly end: (ending: GripEnding) => void } | undefined;

  /** `joint` is the gripper's, as the node knows it. */
  constructor(readonly joint: ServoJoint, private readonly node: GripperNode, private readonly rig: Rig) {
    this.gap = Math.abs(rig.gapPerUnit);
  }

  get busy(): boolean {
    return this.#run !== undefined;
  }

  /** Returns the means to cancel. A command that is replaced is cancelled. An effort of 0 is the usual one. */
  start(command: { position: number; effort: number; speed?: number }, end: (ending: GripEnding) => void): () => void {
    const { position, effort, speed } = command;
    const { node, rig, gap } = this, { joint: { lower, upper, velocity }, maxEffort } = rig.drives[rig.armJointCount]!;
    const maxSpeed = node.speed ? node.speed / gap : velocity || GAP.usualSpeed / gap;
    this.interrupt();
    holdAt(this.joint, Math.min(Math.max(position, lower), Math.max(upper, node.reading?.shutAt ?? upper)));
    this.joint.maxEffort = node.force ? node.force * gap : effort > 0 ? effort : maxEffort;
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
    const { goalTolerance = GAP.goalTolerance / this.gap, stallTimeout = GAP.stallTimeout } = this.node;
    run.stillFor = Math.abs(this.joint.velocity) > GAP.stallSpeed / this.gap ? 0 : run.stillFor + period;
    if (Math.abs(run.goal - this.joint.position) < goalTolerance) this.#end("reached");
    else if (run.stillFor > stallTimeout) this.#end("stalled");
  }

  #end(ending: GripEnding): void {
    const run = this.#run;
    this.#run = undefined;
    run?.end(ending);
  }
}
