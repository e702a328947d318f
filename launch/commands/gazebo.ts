import { Command } from "commander";
import { seedOption } from "../flags.ts";

interface Flags {
  readonly scene?: string;
  readonly seed: number;
  readonly window?: true;
  readonly yes?: true;
}

export const gazeboCommand: Command = new Command("gazebo")
  .description("run the built-in arm in Gazebo, behind real ROS 2 and rosbridge, as the robot `gazebo`")
  .option("--scene <file>", "a scene file (default: the demo's)")
  .addOption(seedOption())
  .option("--window", "open Gazebo's window")
  .option("--yes", "download and install what is needed without asking")
  .action(serve);

async function serve({ scene: path, seed, ...options }: Flags): Promise<void> {
  const { DEMO_SCENE } = await import("../demo_scene.ts");
  const { readYamlFile } = await import("../files.ts");
  const { serveGazebo } = await import("../gazebo/serve.ts");
  const { setOut } = await import("../tabletop.ts");

  const { scene } = setOut(path === undefined ? DEMO_SCENE : await readYamlFile(path), { seed });
  await serveGazebo(scene, options);
}
