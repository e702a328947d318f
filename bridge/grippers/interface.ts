import type { Gripper } from "../../arm/grippers/gripper.ts";

/** A gripper and the action that drives it. */
export interface DrivenGripper extends Gripper {
  readonly action: string;
}

export interface GoalRequest {
  readonly action: string;
  readonly type: string;
  readonly args: Record<string, unknown>;
}

/** One way to command a gripper. Results are never read: what the fingers did is measured. */
export interface GripperInterface {
  /** Whether its goals carry a force, and whether that is sure to be applied. Most servers that are sent one ignore it. */
  readonly force: "none" | "sent" | "applied";
  /** Moves the fingers to a gap, in metres. */
  moveTo(gripper: DrivenGripper, width: number): GoalRequest;
  /** Closes the fingers until they meet something or each other. Default: moves them to a gap of zero. */
  close?(gripper: DrivenGripper): GoalRequest;
}

export const closingOf = (by: GripperInterface, gripper: DrivenGripper): GoalRequest =>
  by.close?.(gripper) ?? by.moveTo(gripper, 0);
