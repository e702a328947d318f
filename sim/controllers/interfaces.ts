/** Joints as a hardware interface shows them to a controller, which is not quite as they are. */
import { unwrap } from "../../arm/kinematics/transform.ts";
import type { FingerReading } from "../drivers/driver.ts";
import { STEP } from "../physics/model.ts";
import type { Publisher } from "../stepper.ts";
import type { JointMotion, ServoJoint } from "./joints.ts";

interface Conversion {
  read(): Pick<ServoJoint, "position" | "velocity">;
  /** What the servo is told for a command. `before` is the position that it was last told. */
  write(command: JointMotion, before: number): JointMotion;
}

function shownAs(joint: ServoJoint, { read, write }: Conversion): ServoJoint {
  let before = joint.target.position;
  // A controller sets a command's position first, and then the rest.
  const target = new Proxy({ ...joint.target }, {
    set(command, key: keyof JointMotion, value: number) {
      if (key === "position") before = joint.target.position;
      command[key] = value;
      Object.assign(joint.target, write(command, before));
      return true;
    },
  });
  return new Proxy(joint, {
    get: (_, key: keyof ServoJoint) =>
      key === "target" ? target : key === "position" || key === "velocity" ? read()[key] : joint[key],
  });
}

/** Read within half a turn of zero. It takes a command in any turn, and goes the short way. */
export const wrapped = (joint: ServoJoint): ServoJoint =>
  shownAs(joint, {
    read: () => ({ position: unwrap(joint.position), velocity: joint.velocity }),
    write: (command) => ({ ...command, position: unwrap(command.position, joint.position) }),
  });

/** Friction holds it until its command is `error` away, so it stops that far short. */
export const sticking = (joint: ServoJoint, error: number): ServoJoint =>
  shownAs(joint, {
    read: () => joint,
    write(command, position) {
      const lead = command.position - position;
      if (Math.abs(lead) <= error) return { position, velocity: 0, acceleration: 0 };
      return { ...command, position: command.position - Math.sign(lead) * error };
    },
  });

/** Fingers that are polled, in whole counts, with no velocity. */
export class PolledFingers implements Publisher {
  readonly joint: ServoJoint;
  readonly #scale: number;
  #position = 0;
  #age = 0;

  /** `stroke` is the true joint's values, open and shut. */
  constructor(
    private readonly real: ServoJoint,
    private readonly reading: FingerReading,
    private readonly stroke: readonly [open: number, shut: number],
  ) {
    const scale = this.#scale = reading.shutAt && stroke[1] ? reading.shutAt / stroke[1] : 1;
    this.joint = shownAs(real, {
      read: () => ({ position: this.#position, velocity: reading.velocity ?? NaN }),
      write: (command) => ({ ...command, position: command.position / scale }),
    });
    this.publish();
  }

  tick(): void {
    this.#age += STEP;
    if (this.#age >= (this.reading.period ?? 0)) this.publish();
  }

  publish(): void {
    const { counts } = this.reading, { position } = this.real;
    const step = counts && Math.abs(this.stroke[1] - this.stroke[0]) / counts;
    this.#position = (step ? Math.round(position / step) * step : position) * this.#scale;
    this.#age = 0;
  }
}
