"""Turns the arm's first joint and closes its gripper through roslibpy, and prints what it saw as JSON."""

import json
import sys
from queue import Queue
from xml.etree import ElementTree

import roslibpy

PATIENCE_SECONDS = 120
TURN = 0.4


def next_message(ros, name, message_type):
    messages = Queue()
    topic = roslibpy.Topic(ros, name, message_type)
    topic.subscribe(messages.put)
    message = messages.get(timeout=PATIENCE_SECONDS)
    topic.unsubscribe()
    return message


def joint_positions(ros):
    state = next_message(ros, "/joint_states", "sensor_msgs/msg/JointState")
    return dict(zip(state["name"], state["position"], strict=True))


def reach(ros, name, action_type, goal):
    results, feedback = Queue(), []
    client = roslibpy.ActionClient(ros, name, action_type)
    client.send_goal(roslibpy.Goal(goal), results.put, feedback.append, results.put)
    result = results.get(timeout=PATIENCE_SECONDS)
    return {"status": result["status"], "values": result["values"], "feedback": len(feedback)}


def main():
    ros = roslibpy.Ros("127.0.0.1", int(sys.argv[1]))
    ros.run(PATIENCE_SECONDS)
    urdf = ElementTree.fromstring(next_message(ros, "/robot_description", "std_msgs/msg/String")["data"])
    joints = [joint.get("name") for joint in urdf.findall("joint[@type='revolute']")]
    before = joint_positions(ros)
    target = [before[joint] for joint in joints]
    target[0] += TURN
    trajectory = {"joint_names": joints, "points": [{"positions": target, "time_from_start": {"sec": 2}}]}
    arm = reach(
        ros,
        "/arm_controller/follow_joint_trajectory",
        "control_msgs/action/FollowJointTrajectory",
        {"trajectory": trajectory},
    )
    gripper = reach(
        ros,
        "/gripper_controller/gripper_cmd",
        "control_msgs/action/GripperCommand",
        {"command": {"position": 0.01, "max_effort": 20.0}},
    )
    turned = joint_positions(ros)[joints[0]] - before[joints[0]]
    report = {"arm": arm, "gripper": gripper, "turned": turned, "topics": ros.get_topics()}
    print(json.dumps(report, default=lambda status: status.value))
    ros.terminate()


main()
