import assert from "node:assert/strict";
import { ROS_TYPE } from "../../bridge/rosbridge/messages.ts";
import { startSimulator } from "../simulator.ts";
import { objectAt, sceneOf, TestClient } from "../test_client.ts";
import { around, pickUp } from "../test_motions.ts";

const trajectory = { joint_names: ["finger_joint"], points: [{ positions: [0], time_from_start: { sec: 1 } }] };
const grasp = (width) => ["franka", "/grasp", ROS_TYPE.frankaGrasp, { width, speed: 0.05, force: 20 }];

/** A driver, its action and a goal that closes on a block; then the status, and whether the block is lifted. */
const CASES = [
  [["parallel_gripper_command", "", ROS_TYPE.parallelGripperCommand, { command: { position: [0] } }], 6, true],
  [["parallel_gripper_command", "", ROS_TYPE.parallelGripperCommand, { command: { position: [0, 0] } }], 0, false],
  [["joint_trajectory", "", ROS_TYPE.followJointTrajectory, { trajectory }], 4, true],
  [grasp(0.04), 4, true],
  [grasp(0), 6, false],
];

for (const [[gripperDriver, suffix, type, args], status, lifts] of CASES) {
  Deno.test(`${gripperDriver} ends with status ${status} on a block that it ${lifts ? "lifts" : "leaves"}`, async () => {
    await using sim = await startSimulator({ scene: sceneOf(objectAt("block", around(0))), gripperDriver });
    await using client = await TestClient.connect(sim.url);
    const result = await pickUp(client, 0, () => client.goal(sim.cell.gripperNode.action + suffix, type, args));
    assert.equal(result.status, status);
    assert.equal(sim.held === "block" && sim.truth().objects[0].pose.position[2] > 0.09, lifts);
  });
}
