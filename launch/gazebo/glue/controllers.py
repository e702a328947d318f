"""Stand-ins for ros2_control's trajectory and gripper controllers. All times are simulated, in seconds."""

import bisect
import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

PATH_TOLERANCE_VIOLATED = -4
GOAL_TOLERANCE_VIOLATED = -5

POSITION_GAIN = 100.0  # 1/s
FINGER_STIFFNESS = 5000.0  # N/m
FINGER_TOLERANCE = 0.0005  # m
STALL_SPEED = 0.001  # m/s
STALL_TIME = 0.2


class Point(NamedTuple):
    time: float
    positions: list[float]
    velocities: list[float]


def is_followable(points: Sequence[Point], joints: int) -> bool:
    """Whether ros2_control would accept these points."""
    return (
        len(points) > 0
        and all(len(point.positions) == joints and len(point.velocities) in (0, joints) for point in points)
        and all(math.isfinite(value) for point in points for value in point.positions + point.velocities)
        and all(before.time < after.time for before, after in pairwise(points))
        and all(abs(velocity) < 1e-7 for velocity in points[-1].velocities)
    )


def between(before: Point, after: Point, time: float) -> list[float]:
    """Cubic where both ends have velocities, and otherwise linear."""
    span = after.time - before.time
    u = (time - before.time) / span
    ends = zip(before.positions, after.positions, strict=True)
    if not (before.velocities and after.velocities):
        return [a + (b - a) * u for a, b in ends]
    blend, leaving, arriving = u * u * (3 - 2 * u), span * u * (1 - u) ** 2, span * u * u * (u - 1)
    slopes = zip(before.velocities, after.velocities, strict=True)
    return [a + (b - a) * blend + va * leaving + vb * arriving for (a, b), (va, vb) in zip(ends, slopes, strict=True)]


@dataclass(frozen=True)
class Trajectory:
    """The first point is where the arm stood. A tolerance that is not positive is not checked."""

    points: list[Point]
    path_tolerances: Sequence[float] = ()
    goal_tolerances: Sequence[float] = ()
    goal_time_tolerance: float = 0.0

    def at(self, time: float) -> list[float]:
        index = bisect.bisect_right(self.points, time, key=lambda point: point.time)
        if index == len(self.points):
            return self.points[-1].positions
        return between(self.points[index - 1], self.points[index], time)

    def velocities(self, time: float, step: float, measured: Sequence[float]) -> list[float]:
        """What to command for the next step. gz_ros2_control drives a position interface by velocity too."""
        joints = zip(self.at(time), self.at(time + step), measured, strict=True)
        return [(then - now) / step + POSITION_GAIN * (now - actual) for now, then, actual in joints]

    def error_code(self, time: float, measured: Sequence[float]) -> int | None:
        """How the goal ends, or None while it goes on."""
        errors = [abs(desired - actual) for desired, actual in zip(self.at(time), measured, strict=True)]
        late = time - self.points[-1].time
        tolerances = self.path_tolerances if late < 0 else self.goal_tolerances
        strays = any(0 < tolerance < error for tolerance, error in zip(tolerances, errors, strict=False))
        if late < 0:
            return PATH_TOLERANCE_VIOLATED if strays else None
        if not strays:
            return 0
        return GOAL_TOLERANCE_VIOLATED if 0 < self.goal_time_tolerance < late else None


def holding(positions: list[float]) -> Trajectory:
    return Trajectory([Point(0.0, positions, [])])


@dataclass
class Grip:
    """A command to both fingers: a position in metres, and the most force in newtons."""

    position: float
    effort: float
    last_moved: float

    def force(self, finger: float, other: float) -> float:
        """Gazebo's default engine has no mimic joints, so a spring ties each finger to the other."""
        drive = FINGER_STIFFNESS * (self.position - finger)
        return max(-self.effort, min(self.effort, drive)) + FINGER_STIFFNESS * (other - finger)

    def has_arrived(self, finger: float) -> bool:
        return abs(self.position - finger) < FINGER_TOLERANCE

    def has_stalled(self, time: float, speed: float) -> bool:
        if abs(speed) > STALL_SPEED:
            self.last_moved = time
        return time - self.last_moved > STALL_TIME
