import { Command } from "commander";
import { seedOption } from "../flags.ts";
import type { GazeboFlags } from "../gazebo/serve.ts";

export const gazeboCommand: Command = new Command("gazebo")
  .description("run the built-in arm in Gazebo, behind real ROS 2 and rosbridge, as the robot `gazebo`")
  .option("--scene <file>", "a scene file (default: the demo's)")
  .addOption(seedOption())
  .option("--window", "open Gazebo's window")
  .option("--yes", "download and install what is needed without asking")
  .action(async (flags: GazeboFlags) => await (await import("../gazebo/serve.ts")).serveGazebo(flags));
