"""Runs a Gazebo world, and serves its arm and either its objects' poses or its camera as a ROS 2 node.

Usage: node.py WORLD.sdf SETTINGS.json

Gazebo calls `Cell.step` before each physics step, and ROS is served from there too. So the controllers have one
thread, and go by simulated time however slowly the machine runs.
"""

import contextlib
import json
import os
import socket
import stat
import sys
import time
from pathlib import Path
from typing import Any

import gz.math  # noqa: F401 (it registers the type of the poses that gz.sim returns)
import rclpy
from actions import ArmAction, GripperAction, State
from camera import Camera
from gz.sim import Joint, Link, Model, TestFixture, World, world_entity
from rclpy.executors import SingleThreadedExecutor
from rclpy.qos import DurabilityPolicy, QoSProfile
from rclpy.signals import SignalHandlerOptions
from rclpy.time import Time
from rosgraph_msgs.msg import Clock
from sensor_msgs.msg import JointState
from std_msgs.msg import Header, String
from vision_msgs.msg import Detection3D, Detection3DArray, ObjectHypothesisWithPose

SERVING_PERIOD = 0.02  # simulated seconds
LONGEST_SILENCE = 0.1  # wall seconds: when Gazebo is slow or paused, clients must not take it for a lost link
SERVINGS_PER_CAMERA_FRAME = 4
CALLBACKS_PER_SERVING = 4


class Cell:
    def __init__(self, settings: Any, ecm: Any) -> None:
        world = World(world_entity(ecm))
        arm = Model(world.model_by_name(ecm, "arm"))
        self._settings, names = settings, settings["names"]
        self._joint_names = list(settings["home"])
        self._joints = [Joint(arm.joint_by_name(ecm, name)) for name in self._joint_names]
        self._state = State(0.0, [], [0.0] * len(self._joints))
        self._put_at_home(ecm)
        self._objects = [
            (Link(Model(world.model_by_name(ecm, entry["model"])).canonical_link(ecm)), detection_of(entry))
            for entry in settings["objects"]
        ]

        node = rclpy.create_node("afford_gazebo", start_parameter_services=False)
        self._arm = ArmAction(node, names["armAction"], self._joint_names[:-2], self._state)
        self._gripper = GripperAction(node, names["gripperAction"], float(settings["effort"]), self._state)
        self._clock = node.create_publisher(Clock, names["clock"], 10)
        self._joint_states = node.create_publisher(JointState, names["jointStates"], 10)
        camera = settings.get("camera")
        self._camera = Camera(node, settings["base"], camera) if camera else None
        self._detections = None if camera else node.create_publisher(Detection3DArray, names["detections"], 10)
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        node.create_publisher(String, names["description"], latched).publish(String(data=settings["urdf"]))
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(node)
        self._servings, self._next_serving, self._silent_since = 0, 0.0, 0.0

    def step(self, info: Any, ecm: Any) -> None:
        before, self._state.time = self._state.time, info.sim_time.total_seconds()
        if self._state.time < before:  # Someone has reset the world.
            self._put_at_home(ecm)
            self._arm.abandon("The world was reset")
            return
        if not info.paused:
            if self._camera:
                self._camera.keep_pace(self._state.time, LONGEST_SILENCE)
            self._state.positions = [joint.position(ecm)[0] for joint in self._joints]
            self._drive(info.dt.total_seconds(), ecm)
        if self._state.time >= self._next_serving or time.monotonic() - self._silent_since >= LONGEST_SILENCE:
            self._serve(ecm)
            self._next_serving, self._silent_since = self._state.time + SERVING_PERIOD, time.monotonic()

    def _put_at_home(self, ecm: Any) -> None:
        self._state.positions = [float(position) for position in self._settings["home"].values()]
        for joint, position in zip(self._joints, self._state.positions, strict=True):
            joint.reset_position(ecm, [position])
            joint.enable_position_check(ecm, True)
            joint.enable_velocity_check(ecm, True)

    def _drive(self, step: float, ecm: Any) -> None:
        *arm, left, right = self._state.positions
        for joint, velocity in zip(
            self._joints, self._arm.trajectory.velocities(self._state.time, step, arm), strict=False
        ):
            joint.set_velocity(ecm, [velocity])
        self._joints[-2].set_force(ecm, [self._gripper.grip.force(left, right)])
        self._joints[-1].set_force(ecm, [self._gripper.grip.force(right, left)])

    def _serve(self, ecm: Any) -> None:
        state = self._state
        state.velocities = [joint.velocity(ecm)[0] for joint in self._joints]
        header = Header(stamp=Time(seconds=state.time).to_msg(), frame_id=self._settings["base"])
        self._clock.publish(Clock(clock=header.stamp))
        self._joint_states.publish(
            JointState(header=header, name=self._joint_names, position=state.positions, velocity=state.velocities)
        )
        self._servings += 1
        if self._servings % SERVINGS_PER_CAMERA_FRAME == 0:
            self._publish_detections(header, ecm)
            self._arm.publish_feedback()
        self._arm.check()
        self._gripper.check()
        for _ in range(CALLBACKS_PER_SERVING):
            self._executor.spin_once(timeout_sec=0)

    def _publish_detections(self, header: Header, ecm: Any) -> None:
        if self._detections is None:
            return
        present = [(link, detection) for link, detection in self._objects if link.valid(ecm)]
        for link, detection in present:
            pose, centre = link.world_pose(ecm), detection.bbox.center
            point, turn, rotation = centre.position, centre.orientation, pose.rot()
            point.x, point.y, point.z = pose.x(), pose.y(), pose.z()
            turn.x, turn.y, turn.z, turn.w = rotation.x(), rotation.y(), rotation.z(), rotation.w()
            detection.header, detection.results[0].pose.pose = header, centre
        self._detections.publish(Detection3DArray(header=header, detections=[detection for _, detection in present]))


def detection_of(entry: Any) -> Detection3D:
    result = ObjectHypothesisWithPose()
    result.hypothesis.class_id, result.hypothesis.score = entry["label"], 1.0
    detection = Detection3D(id=entry["id"], results=[result])
    detection.bbox.size.x, detection.bbox.size.y, detection.bbox.size.z = map(float, entry["size"])
    return detection


def confine_to_loopback() -> None:
    """Gazebo binds its discovery sockets on every interface, and has no setting for that."""
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with contextlib.suppress(FileNotFoundError):  # The listing's own descriptor is closed by now.
            if not stat.S_ISSOCK(os.stat(f"/proc/self/fd/{descriptor}").st_mode):
                continue
            with socket.socket(fileno=os.dup(descriptor)) as each:
                if each.family == socket.AF_INET and each.type == socket.SOCK_DGRAM:
                    each.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")


def main(world: str, settings: str) -> None:
    # Gazebo's own handler ends the run.
    rclpy.init(signal_handler_options=SignalHandlerOptions.NO)
    cell: Cell | None = None

    def step(info: Any, ecm: Any) -> None:
        nonlocal cell
        if cell is None:
            cell = Cell(json.loads(Path(settings).read_text(encoding="utf-8")), ecm)
        else:
            cell.step(info, ecm)

    fixture = TestFixture(world)
    fixture.on_pre_update(step)
    fixture.finalize()
    confine_to_loopback()
    blocking, iterations, paused = True, 0, False
    fixture.server().run(blocking, iterations, paused)
    rclpy.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
