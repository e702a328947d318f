import type { Check } from "./check.ts";
import { armController, cancel, gripperController } from "./controllers.ts";
import { depthCamera } from "./depth_camera.ts";
import { clock, jointStates } from "./joint_states.ts";
import { fingers, parts, topics } from "./parts.ts";
import { camera, source } from "./perception.ts";
import { description, home, measured, meshes, mount, reach, start, surroundings, tableHeight } from "./profile.ts";
import { facts, skills } from "./skills.ts";
import { universalRobots } from "./universal_robots.ts";

/** What `doctor` asks of a robot, and `run` again before it moves one. To add a check, write it and list it here. */
export const CHECKS: Readonly<Record<string, Check>> = {
  "profile": measured,
  description,
  parts,
  topics,
  mount,
  meshes,
  surroundings,
  clock,
  "joint states": jointStates,
  "arm": armController,
  "gripper": gripperController,
  fingers,
  cancel,
  skills,
  facts,
  "UR status": universalRobots,
  "depth camera": depthCamera,
  camera,
  source,
  "table": tableHeight,
  reach,
  home,
  "pose": start,
};
