"""Serves the skills of skills.yaml in ROS 2, and reports facts. Put your own device's work in place of the wait."""

import json
import time
from contextlib import suppress
from functools import partial
from typing import Any

import rclpy
from lab_msgs.action import Use
from rclpy.action import ActionServer, CancelResponse
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.executors import MultiThreadedExecutor
from std_msgs.msg import String

Facts = dict[str, set[str]]

OPPOSITE = {"open": "closed", "closed": "open", "full": "empty", "empty": "full"}
STEPS = 20

facts: Facts = {"bottle": {"closed", "full"}, "cup": {"empty"}, "box": {"closed"}}


def needs_and_makes(skill: str, goal: Any) -> tuple[Facts, Facts]:
    if skill == "pour":
        return {goal.thing: {"open", "full"}, goal.target: {"empty"}}, {goal.thing: {"empty"}, goal.target: {"full"}}
    made = "open" if skill == "open" else "closed"
    return {goal.thing: {OPPOSITE[made]}}, {goal.thing: {made}}


def execute(skill: str, handle: Any) -> Any:
    needs, makes = needs_and_makes(skill, handle.request)
    for name, needed in needs.items():
        if missing := needed - facts.get(name, set()):
            handle.abort()
            return Use.Result(message=f"{name} is not {' and '.join(sorted(missing))}")
    for step in range(STEPS):
        if handle.is_cancel_requested:
            handle.canceled()
            return Use.Result()
        handle.publish_feedback(Use.Feedback(progress=step / STEPS))
        time.sleep(0.1)
    for name, made in makes.items():
        facts[name] = facts[name] - {OPPOSITE[fact] for fact in made} | made
    handle.succeed()
    return Use.Result()


def main() -> None:
    rclpy.init()
    node, group = rclpy.create_node("lab"), ReentrantCallbackGroup()
    reports = node.create_publisher(String, "/afford/facts", 10)
    node.create_timer(0.5, lambda: reports.publish(String(data=json.dumps(facts, default=sorted))), group)
    # A stop is a cancel. rclpy rejects cancels unless told otherwise, and hears them only on a second thread.
    options = {"callback_group": group, "cancel_callback": lambda _: CancelResponse.ACCEPT}
    for skill in ("open", "close", "pour"):
        ActionServer(node, Use, f"/lab/{skill}", partial(execute, skill), **options)
    with suppress(KeyboardInterrupt):
        rclpy.spin(node, MultiThreadedExecutor(4))


if __name__ == "__main__":
    main()
