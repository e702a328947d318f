import type { TextStore } from "../../agent/options.ts";
import type { RosRobot } from "../../bridge/robot.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import { homeStore, robotFile } from "../../system/home.ts";

/** What people have called a robot's objects. Unlike experience, it outlasts a new calibration. */
export const namesOf = (robot: RobotIdentity): TextStore => homeStore(robotFile(robot, "names"));

/** Whether a robot finds its objects in pictures. This is known before the first look. */
export const hasPictures = ({ io }: RosRobot): boolean => io.camera.checks.photograph !== undefined;
