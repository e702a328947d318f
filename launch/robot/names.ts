import type { NameStore } from "../../agent/options.ts";
import type { RosRobot } from "../../bridge/robot.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import { homePath, loadHomeFile, robotFile, saveHomeFile } from "../../system/home.ts";

/** What people have called a robot's objects. Unlike experience, it outlasts a new calibration. */
export function namesOf(robot: RobotIdentity): NameStore {
  const file = robotFile(robot, "names");
  return { place: homePath(file), read: () => loadHomeFile(file), write: (text) => saveHomeFile(file, text) };
}

/** It can be told before the first look. */
export const hasPictures = ({ io }: RosRobot): boolean => io.camera.checks.photograph !== undefined;
