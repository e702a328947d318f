import type { ArmState } from "../../../arm/motion/trajectory.ts";
import type { RobotIO } from "../../../bridge/robot_io.ts";
import type { RosbridgeConnection } from "../../../bridge/rosbridge/connection.ts";
import { Fault, InputError } from "../../../intents/errors.ts";
import type { Scene } from "../../../intents/scene.ts";
import type { RosGraph } from "../graph.ts";

/** A failure keeps the robot from being moved. The text of a warning or a failure names the cause and the cure. */
export interface Finding {
  readonly verdict: "ok" | "warning" | "failed";
  readonly text: string;
  /** The name to list it under, if that is not its check's. */
  readonly check?: string;
}

export const ok = (text: string): Finding => ({ verdict: "ok", text });
export const warning = (text: string): Finding => ({ verdict: "warning", text });
export const failed = (text: string): Finding => ({ verdict: "failed", text });

/** What a check may draw on. None of it can move the robot. */
export interface CheckContext {
  readonly io: RobotIO;
  /** A second socket, such as a stop uses. */
  readonly ros: RosbridgeConnection;
  readonly graph: RosGraph;
  /** One look at the arm and the table. */
  readonly observation: { readonly state: ArmState; readonly scene: Scene } | Fault;
  readonly signal: AbortSignal;
}

/** Gives nothing if it does not apply to this robot. An `InputError` or a `Fault` that it throws is a failure. */
export type Check = (context: CheckContext) => Finding | undefined | Promise<Finding | undefined>;

export interface CheckResult extends Finding {
  readonly check: string;
}

/** The result of one examination, if it applies. */
export async function resultsOf(check: string, examine: () => ReturnType<Check>): Promise<CheckResult[]> {
  try {
    const finding = await examine();
    return finding ? [{ check, ...finding }] : [];
  } catch (error) {
    if (error instanceof InputError || error instanceof Fault) return [{ check, ...failed(error.message) }];
    throw error;
  }
}
