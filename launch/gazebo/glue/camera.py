"""Passes the images of Gazebo's RGB-D camera on to ROS 2, as ros_gz_bridge would."""

import math
from array import array
from threading import Condition
from typing import Any

from builtin_interfaces.msg import Time
from geometry_msgs.msg import TransformStamped
from gz.msgs.camera_info_pb2 import CameraInfo as GazeboCameraInfo
from gz.msgs.image_pb2 import Image as GazeboImage
from gz.transport import Node as GazeboNode
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header
from tf2_msgs.msg import TFMessage

GRACE = 0.005  # simulated seconds by which physics may run past a frame that is due


class Camera:
    """Gazebo draws in a thread of its own, and delivers the images in another."""

    def __init__(self, node: Any, base: str, settings: Any) -> None:
        self._frame, topics = settings["frame"], settings["topics"]
        self._period, self._due, self._arrival = 1 / float(settings["rate"]), math.inf, Condition()
        latched = QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL)
        node.create_publisher(TFMessage, "/tf_static", latched).publish(mount_of(base, settings))
        self._gazebo = GazeboNode()
        self._relay_images(node, topics["colour"], "rgb8")
        self._relay_images(node, topics["depth"], "32FC1")
        info = node.create_publisher(CameraInfo, topics["camera_info"], 2)
        self._gazebo.subscribe(GazeboCameraInfo, topics["camera_info"], lambda it: info.publish(self._info_of(it)))

    def keep_pace(self, time: float, timeout: float) -> None:
        """Waits for a frame that is due. On a busy machine Gazebo would draw a later moment than the one it stamps."""
        with self._arrival:
            self._arrival.wait_for(lambda: time <= self._due + GRACE, timeout)

    def _relay_images(self, node: Any, topic: str, encoding: str) -> None:
        publisher = node.create_publisher(Image, topic, 2)

        def relay(image: Any) -> None:
            if publisher.get_subscription_count() > 0:
                layout = {"width": image.width, "height": image.height, "step": image.step, "encoding": encoding}
                # rclpy takes an array as it is, and would check bytes one by one.
                publisher.publish(Image(header=self._header_of(image), data=array("B", image.data), **layout))
            with self._arrival:
                self._due = image.header.stamp.sec + image.header.stamp.nsec / 1e9 + self._period
                self._arrival.notify()

        self._gazebo.subscribe(GazeboImage, topic, relay)

    def _header_of(self, message: Any) -> Header:
        stamp = message.header.stamp
        return Header(stamp=Time(sec=stamp.sec, nanosec=stamp.nsec), frame_id=self._frame)

    def _info_of(self, info: Any) -> CameraInfo:
        return CameraInfo(
            header=self._header_of(info),
            width=info.width,
            height=info.height,
            distortion_model="plumb_bob",
            d=list(info.distortion.k),
            k=list(info.intrinsics.k),
            r=list(info.rectification_matrix),
            p=list(info.projection.p),
        )


def mount_of(base: str, settings: Any) -> TFMessage:
    edge = TransformStamped(header=Header(frame_id=base), child_frame_id=settings["frame"])
    point, turn = edge.transform.translation, edge.transform.rotation
    point.x, point.y, point.z = map(float, settings["position"])
    turn.x, turn.y, turn.z, turn.w = map(float, settings["rotation"])
    return TFMessage(transforms=[edge])
