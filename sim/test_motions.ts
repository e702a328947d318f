import { goalTo, type RawFrame, type TestClient } from "./test_client.ts";

/** Shoulder and elbow angles that point the built-in arm down at 0.5 m from its base, at heights of 0.02 and 0.1 m. */
export const LOW = [0.4872, -2.3577], HIGH = [0.2729, -2.3990];

/** The joints for one of those, turned about the base. No planner has a part in the simulator's own tests. */
export function pose([shoulder, elbow]: readonly number[], turn = 0): number[] {
  return [turn, shoulder!, 0, elbow!, 0, shoulder! - elbow!, Math.PI / 4];
}

/** The point under the tool at such a turn. */
export const around = (turn: number, z = 0): number[] => [0.5 * Math.cos(turn), 0.5 * Math.sin(turn), z];

/** Gives the gripper's result. */
export async function pickUp(client: TestClient, turn: number, close = () => client.grip(0)): Promise<RawFrame> {
  await client.moveArm(goalTo(pose(HIGH, turn), 1.5));
  await client.moveArm(goalTo(pose(LOW, turn), 0.5));
  const result = await close();
  await client.moveArm(goalTo(pose(HIGH, turn), 0.5));
  return result;
}

export async function carryTo(client: TestClient, turn: number): Promise<void> {
  await client.moveArm(goalTo(pose(HIGH, turn), 1));
  await client.moveArm(goalTo(pose(LOW, turn), 0.5));
  await client.grip(0.04);
}
