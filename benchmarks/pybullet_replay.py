"""Replays recorded joint targets in PyBullet, and writes the time that took and where the blocks ended.

Usage: python pybullet_replay.py ARM.urdf RECORDING.json RESULT.json defaults|sleeping|tuned
"""

import json
import sys
import time
from pathlib import Path
from typing import TypedDict

import pybullet as pb

# The loosest power of ten at which every tower still stands. PyBullet's default is 1e-7.
TUNED_RESIDUAL = 1e-4
TUNED_FLAGS = pb.URDF_MERGE_FIXED_LINKS | pb.URDF_USE_IMPLICIT_CYLINDER


class Block(TypedDict):
    position: list[float]
    yaw: float
    size: list[float]
    mass: float


class Step(TypedDict):
    positions: list[float]
    velocities: list[float]
    finger: float


class Episode(TypedDict):
    blocks: list[Block]
    steps: list[Step]


class Recording(TypedDict):
    step: float
    joints: list[str]
    fingers: list[str]
    gripForce: float
    episodes: list[Episode]


class Table:
    """The arm is loaded once, and only the blocks are made anew for each episode."""

    def __init__(self, urdf: str, recording: Recording, mode: str) -> None:
        pb.connect(pb.DIRECT)
        pb.setGravity(0, 0, -9.81)
        pb.setTimeStep(recording["step"])
        pb.createMultiBody(0, pb.createCollisionShape(pb.GEOM_PLANE))
        flags = pb.URDF_USE_INERTIA_FROM_FILE
        if mode == "tuned":
            pb.setPhysicsEngineParameter(solverResidualThreshold=TUNED_RESIDUAL)
            flags |= TUNED_FLAGS
        self.robot: int = pb.loadURDF(urdf, useFixedBase=True, flags=flags)
        joints = [pb.getJointInfo(self.robot, index) for index in range(pb.getNumJoints(self.robot))]
        by_name = {joint[1].decode(): joint for joint in joints}
        self.arm: list[int] = [by_name[name][0] for name in recording["joints"]]
        self.efforts: list[float] = [by_name[name][10] for name in recording["joints"]]
        self.fingers: list[int] = [by_name[name][0] for name in recording["fingers"]]
        self.finger_speed: float = by_name[recording["fingers"][0]][11]
        self.grip_force = recording["gripForce"]
        self.sleep = mode == "sleeping"
        for finger in self.fingers:
            pb.changeDynamics(self.robot, finger, lateralFriction=1.0)
        # PyBullet ignores <mimic>.
        left, right = self.fingers
        gear = pb.createConstraint(self.robot, left, self.robot, right, pb.JOINT_GEAR, [1, 0, 0], [0] * 3, [0] * 3)
        pb.changeConstraint(gear, gearRatio=-1, erp=0.1, maxForce=50)

    def play(self, episode: Episode) -> list[list[float]]:
        blocks = [self.add(block) for block in episode["blocks"]]
        first = episode["steps"][0]
        for joint, value in zip(self.arm + self.fingers, first["positions"] + [first["finger"]] * 2, strict=True):
            pb.resetJointState(self.robot, joint, value)
        finger: float | None = None
        gains = [0.3] * len(self.arm)
        for step in episode["steps"]:
            pb.setJointMotorControlArray(
                self.robot,
                self.arm,
                pb.POSITION_CONTROL,
                targetPositions=step["positions"],
                targetVelocities=step["velocities"],
                forces=self.efforts,
                positionGains=gains,
            )
            if step["finger"] != finger:
                finger = step["finger"]
                self.grip(finger)
            pb.stepSimulation()
        ends = [list(pb.getBasePositionAndOrientation(block)[0]) for block in blocks]
        for block in blocks:
            pb.removeBody(block)
        return ends

    def grip(self, target: float) -> None:
        for finger in self.fingers:
            pb.setJointMotorControl2(
                self.robot,
                finger,
                pb.POSITION_CONTROL,
                target,
                force=self.grip_force,
                positionGain=0.3,
                maxVelocity=self.finger_speed,
            )

    def add(self, block: Block) -> int:
        shape = pb.createCollisionShape(pb.GEOM_BOX, halfExtents=[side / 2 for side in block["size"]])
        turn = pb.getQuaternionFromEuler([0, 0, block["yaw"]])
        body: int = pb.createMultiBody(
            block["mass"], shape, -1, block["position"], turn, useMaximalCoordinates=self.sleep
        )
        pb.changeDynamics(body, -1, lateralFriction=1.0)
        if self.sleep:
            pb.changeDynamics(body, -1, activationState=pb.ACTIVATION_STATE_ENABLE_SLEEPING)
        return body


def main(urdf: str, recording_path: str, result_path: str, mode: str) -> None:
    recording: Recording = json.loads(Path(recording_path).read_text())
    table = Table(urdf, recording, mode)
    wall, cpu = time.perf_counter(), time.process_time()
    ends = [table.play(episode) for episode in recording["episodes"]]
    result = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu, "ends": ends}
    Path(result_path).write_text(json.dumps(result))


if __name__ == "__main__":
    main(*sys.argv[1:])
