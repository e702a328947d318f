import { Argument, Command, Option } from "commander";
import {
  cameraOption,
  jsonOption,
  modelOption,
  portNumber,
  repeated,
  robotOption,
  sceneOption,
  seedOption,
  skillsOption,
  speedOption,
  visionModelOption,
  withArmOptions,
} from "../flags.ts";
import { DEMO_SCENES } from "../simulator/demo_scenes.ts";

const SCENE_LINES = Object.entries(DEMO_SCENES).map(([name, { summary }]) => `  ${name.padEnd(7)}${summary}`);

const demoCommand = withViewerOptions(withArmOptions(new Command("demo")))
  .description("clear a table in the built-in simulator; needs no set-up")
  .addArgument(new Argument("[scene]", "default: table, or tower with --urdf").choices(Object.keys(DEMO_SCENES)))
  .addHelpText("after", ["", "Scenes:", ...SCENE_LINES].join("\n"))
  .addOption(cameraOption())
  .addOption(modelOption())
  .addOption(seedOption())
  .addOption(speedOption(2))
  .addOption(jsonOption())
  .action(async (scene, flags) => await (await import("../task/demo.ts")).demo(scene, flags));

export const taskCommands = [
  demoCommand,
  taskCommand("run", "reach a goal; with no instruction or goal, hold a conversation, typed or piped", true),
  taskCommand("plan", "show how a goal would be reached; nothing moves", false),
];

function withViewerOptions(command: Command): Command {
  return command
    .option(
      "--foxglove <port|off>",
      "serve Foxglove viewers; 0 takes a free port (default: 8765, in the demo and at a terminal)",
      (text) => text === "off" ? text : portNumber(text),
    )
    .option("--allow-origin <origin>", "also accept a viewer or a page at this web origin; may be repeated", repeated)
    .option("--record <file>", "write all that viewers are shown to a new MCAP file");
}

/** `run` or `plan`. */
function taskCommand(name: string, description: string, moves: boolean): Command {
  const command = new Command(name)
    .description(description)
    .argument("[instruction]", "what you want, in words; replaces the scene file's goal")
    .option("--goal <yaml>", 'a goal, such as "stack: [red, blue]"; replaces the scene file\'s');
  return withSessionOptions(command)
    .addOption(jsonOption())
    .addOption(
      new Option("--events", "as --json, after a line of JSON for each step of progress").implies({ json: true }),
    )
    .action(async (instruction, flags) => (await import("../task/run_task.ts")).runTask({ flags, instruction, moves }));
}

/** Which robot and model, how to plan, who approves, and who watches. */
export function withSessionOptions(command: Command): Command {
  command
    .addOption(sceneOption().conflicts("robot"))
    .addOption(cameraOption().conflicts("robot"))
    .addOption(robotOption())
    .addOption(skillsOption())
    .addOption(modelOption())
    .addOption(visionModelOption())
    .option("--method <name|file>", "how to plan: a method, or a .ts file with one of your own (default: lifted)")
    .option("--intents <file>", "your own knowledge in sentences, and rules")
    .addOption(seedOption())
    .addOption(speedOption("max").conflicts("robot"))
    .option("--yes", "move without asking");
  return withViewerOptions(withArmOptions(command));
}
