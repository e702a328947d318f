import { isShut } from "../../../bridge/grippers/client.ts";
import type { RobotIO } from "../../../bridge/robot_io.ts";
import { Fault } from "../../../intents/errors.ts";
import { distance, type Vec3 } from "../../../intents/geometry.ts";
import { coordinates, degrees, millimetres } from "../../../intents/units.ts";
import type { FusedDetection } from "../../../perception/detection.ts";
import { fuse } from "../../../perception/tracking/fusion.ts";
import { fingertipsOf, leanOf } from "../fingertips.ts";

/** The person who guides the arm by hand. */
export interface Person {
  /** Resolves when they say that it is done. */
  ask(request: string): Promise<void>;
  tell(line: string): void;
}

/** Leaning further, a corner of a finger touches before the middle does. In radians. */
const MOST_LEAN = 0.2;
/** Two touches nearer than this are one, and Enter was pressed twice. In metres. */
const SAME_TOUCH = 0.01;

/** Takes measurements with an arm that a person moves. It sends the robot no goal. */
export class Guide {
  #last: Vec3 | undefined;

  constructor(private readonly io: RobotIO, readonly person: Person, private readonly signal: AbortSignal) {}

  /** Where the fingertips are once they touch `what`. It asks again until the touch is a usable one. */
  async touch(what: string): Promise<Vec3> {
    while (true) {
      await this.person.ask(`Touch ${what}`);
      const touch = await this.#measure();
      if (typeof touch !== "string") {
        this.person.tell(`  at ${coordinates(touch)}`);
        return this.#last = touch;
      }
      this.person.tell(`  Not taken: ${touch}.`);
    }
  }

  /** What the camera shows once the person has done as asked. */
  async look(request: string): Promise<FusedDetection[]> {
    await this.person.ask(request);
    const { frames } = await this.io.look(this.signal);
    return fuse(frames, this.io.camera.source);
  }

  /** The fingertips, or why they will not do. */
  async #measure(): Promise<Vec3 | string> {
    const { io, signal } = this, { arm } = io;
    await io.roundTrip(signal);
    const state = await io.atRest(signal).catch((error) => {
      if (!(error instanceof Fault && error.code === "arm_moved")) throw error;
    });
    if (!state) return "the arm is moving. Let go of it first";
    if (!isShut(arm.spec.gripper, state.width)) return `the fingers are ${millimetres(state.width)} apart. Shut them`;
    const lean = leanOf(arm.toolPose(state.joints)), point = fingertipsOf(arm, state);
    if (lean > MOST_LEAN) return `the gripper leans by ${degrees(lean)}. Point it straight down, or check tool_offset`;
    if (this.#last && distance(point, this.#last) < SAME_TOUCH) return "the arm has not moved since the last touch";
    return point;
  }
}
