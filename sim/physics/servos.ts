import type { ServoJoint } from "../controllers/joints.ts";
import type { Engine } from "./engine.ts";
import { STEP } from "./model.ts";
import type { Actuator } from "./rig.ts";

/** How fast an error dies away, in rad/s. */
const BANDWIDTH = 60;

const clamp = (value: number, limit: number): number => Math.min(Math.max(value, -limit), limit) || 0;

/** The arm's motors, under computed-torque control, so that one tuning serves arms of any size. */
export class Servos {
  readonly #accelerations: Float64Array;
  readonly #forces: Float64Array;
  /** The row and column of each entry of the arm's part of the mass matrix, which holds its lower half. */
  readonly #rows: number[] = [];
  readonly #columns: number[] = [];

  constructor(
    private readonly engine: Engine,
    private readonly drives: readonly Actuator[],
    private readonly joints: readonly ServoJoint[],
  ) {
    const { model } = engine;
    const count = drives.flatMap(({ moves }) => moves).length;
    this.#accelerations = new Float64Array(count);
    this.#forces = new Float64Array(count);
    for (let row = 0; row < count; row++) {
      for (let i = 0; i < model.M_rownnz[row]; i++) {
        this.#rows.push(row);
        this.#columns.push(model.M_colind[model.M_rowadr[row] + i]);
      }
    }
    for (const { moves, armature } of drives) {
      for (const { dof } of moves) model.dof_armature[dof] = armature;
    }
    engine.mujoco.mj_setConst(model, engine.data);
  }

  /** Puts the simulated joints where the controllers last saw them. */
  restore(): void {
    const { qpos, qvel } = this.engine.arrays;
    this.drives.forEach(({ moves }, i) => {
      const { position, velocity } = this.joints[i]!;
      for (const { dof, multiplier, offset } of moves) {
        qpos[dof] = position * multiplier + offset;
        qvel[dof] = velocity * multiplier;
      }
    });
  }

  /** Sets the motors' forces for the next step. */
  drive(): void {
    const { M, qfrc_bias, qfrc_passive, qfrc_applied } = this.engine.arrays;
    const { drives, joints } = this, accelerations = this.#accelerations, forces = this.#forces.fill(0);
    for (let i = 0; i < drives.length; i++) {
      const acceleration = accelerationOf(joints[i]!);
      for (const { dof, multiplier } of drives[i]!.moves) accelerations[dof] = acceleration * multiplier;
    }
    for (let i = 0; i < this.#rows.length; i++) {
      const row = this.#rows[i]!, column = this.#columns[i]!;
      forces[row]! += M[i]! * accelerations[column]!;
      if (row !== column) forces[column]! += M[i]! * accelerations[row]!;
    }
    for (let i = 0; i < drives.length; i++) {
      const { moves } = drives[i]!, joint = joints[i]!;
      let wanted = 0;
      for (const { dof, multiplier } of moves) wanted += forces[dof]! * multiplier;
      joint.effort = clamp(wanted, joint.maxEffort);
      const share = joint.effort / wanted || 0;
      for (const { dof } of moves) {
        qfrc_applied[dof] = (forces[dof]! * share || 0) + qfrc_bias[dof]! - qfrc_passive[dof]!;
      }
    }
  }

  /** Reads the joints' sensors. */
  sense(): void {
    const { qpos, qvel } = this.engine.arrays;
    for (let i = 0; i < this.drives.length; i++) {
      const { dof } = this.drives[i]!.moves[0]!, joint = this.joints[i]!;
      joint.position = qpos[dof]!;
      joint.velocity = qvel[dof]!;
    }
  }
}

function accelerationOf({ position, velocity, target, maxSpeed }: ServoJoint): number {
  // The integrator's velocity is that of half a step ago.
  const wanted = target.velocity - target.acceleration * STEP / 2 + (target.position - position) * BANDWIDTH / 2;
  // Slow fingers that meet an object still push with all their force.
  const limit = Math.abs(velocity) < maxSpeed / 4 ? Infinity : maxSpeed;
  return target.acceleration + 2 * BANDWIDTH * (clamp(wanted, limit) - velocity);
}
