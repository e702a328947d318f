"""The arm's and the gripper's ROS 2 actions, behaving as ros2_control's do."""

import math
from dataclasses import dataclass
from typing import Any

from control_msgs.action import FollowJointTrajectory, GripperCommand
from controllers import Grip, Point, Trajectory, holding, is_followable
from rclpy.action import ActionServer, CancelResponse, GoalResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.node import Node
from rclpy.task import Future

INVALID_GOAL = -1


@dataclass
class State:
    """What Gazebo last measured. The lists hold the arm's joints, and then the two fingers."""

    time: float
    positions: list[float]
    velocities: list[float]


def seconds(duration: Any) -> float:
    return float(duration.sec + duration.nanosec / 1e9)


class Action:
    """Serves one goal at a time. A new goal aborts the one before."""

    def __init__(self, node: Node, action_type: Any, name: str) -> None:
        self.handle: Any = None
        self._result: Any = None
        self._server = ActionServer(
            node,
            action_type,
            name,
            self._execute,
            callback_group=ReentrantCallbackGroup(),
            goal_callback=lambda goal: GoalResponse.ACCEPT if self.accepts(goal) else GoalResponse.REJECT,
            cancel_callback=lambda _: CancelResponse.ACCEPT,
        )

    def accepts(self, goal: Any) -> bool:
        raise NotImplementedError

    def begin(self, goal: Any) -> None:
        raise NotImplementedError

    def end(self, result: Any, *, succeeded: bool) -> None:
        if self.handle is None:
            return
        if self.handle.is_cancel_requested:
            self.handle.canceled()
        elif succeeded:
            self.handle.succeed()
        else:
            self.handle.abort()
        self._result.set_result(result)
        self.handle = None

    async def _execute(self, handle: Any) -> Any:
        self.begin(handle.request)
        self.handle, self._result = handle, Future()
        return await self._result


class ArmAction(Action):
    def __init__(self, node: Node, name: str, joints: list[str], state: State) -> None:
        super().__init__(node, FollowJointTrajectory, name)
        self._joints, self._state = joints, state
        self.trajectory = holding(self._measured())

    def accepts(self, goal: Any) -> bool:
        names, points = goal.trajectory.joint_names, goal.trajectory.points
        as_sent = [Point(seconds(p.time_from_start), list(p.positions), list(p.velocities)) for p in points]
        return sorted(names) == sorted(self._joints) and is_followable(as_sent, len(names))

    def abandon(self, reason: str) -> None:
        self.trajectory = holding(self._measured())
        self.end(FollowJointTrajectory.Result(error_code=INVALID_GOAL, error_string=reason), succeeded=False)

    def begin(self, goal: Any) -> None:
        self.abandon("A new goal replaced this one")
        now, order = self._state.time, [goal.trajectory.joint_names.index(joint) for joint in self._joints]
        start = seconds(goal.trajectory.header.stamp) or now

        def ordered(values: Any) -> list[float]:
            return [values[index] for index in order] if values else []

        def by_joint(tolerances: Any) -> list[float]:
            given = {tolerance.name: tolerance.position for tolerance in tolerances}
            return [given.get(joint, 0.0) for joint in self._joints]

        here = Point(now, self._measured(), self._state.velocities[: len(order)])
        points = [
            Point(start + seconds(point.time_from_start), ordered(point.positions), ordered(point.velocities))
            for point in goal.trajectory.points
        ]
        ahead = [point for point in points if point.time > now] or [points[-1]._replace(time=now)]
        tolerances = by_joint(goal.path_tolerance), by_joint(goal.goal_tolerance)
        self.trajectory = Trajectory([here, *ahead], *tolerances, seconds(goal.goal_time_tolerance))

    def check(self) -> None:
        if self.handle is None:
            return
        cancelled = self.handle.is_cancel_requested
        code = 0 if cancelled else self.trajectory.error_code(self._state.time, self._measured())
        if code is None:
            return
        if cancelled or code != 0:
            self.trajectory = holding(self._measured())
        self.end(FollowJointTrajectory.Result(error_code=code), succeeded=code == 0)

    def publish_feedback(self) -> None:
        if self.handle is None:
            return
        desired, actual = self.trajectory.at(self._state.time), self._measured()
        feedback = FollowJointTrajectory.Feedback(joint_names=self._joints)
        feedback.desired.positions, feedback.actual.positions = desired, actual
        feedback.error.positions = [a - b for a, b in zip(desired, actual, strict=True)]
        self.handle.publish_feedback(feedback)

    def _measured(self) -> list[float]:
        return self._state.positions[: len(self._joints)]


class GripperAction(Action):
    def __init__(self, node: Node, name: str, effort: float, state: State) -> None:
        super().__init__(node, GripperCommand, name)
        self._effort, self._state = effort, state
        self.grip = Grip(state.positions[-2], effort, state.time)

    def accepts(self, goal: Any) -> bool:
        return math.isfinite(goal.command.position)

    def begin(self, goal: Any) -> None:
        self._finish(arrived=False, stalled=False)
        effort = goal.command.max_effort if goal.command.max_effort > 0 else self._effort
        self.grip = Grip(goal.command.position, effort, self._state.time)

    def check(self) -> None:
        if self.handle is None:
            return
        finger, speed = self._state.positions[-2], self._state.velocities[-2]
        if self.handle.is_cancel_requested:
            self.grip.position = finger
            self._finish(arrived=False, stalled=False)
        elif self.grip.has_arrived(finger):
            self._finish(arrived=True, stalled=False)
        elif self.grip.has_stalled(self._state.time, speed):
            self._finish(arrived=False, stalled=True)

    def _finish(self, *, arrived: bool, stalled: bool) -> None:
        fingers = self._state.positions[-2:]
        effort = abs(self.grip.force(*fingers))
        result = GripperCommand.Result(position=fingers[0], effort=effort, reached_goal=arrived, stalled=stalled)
        self.end(result, succeeded=arrived)
