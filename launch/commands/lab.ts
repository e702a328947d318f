import { existsSync } from "node:fs";
import { Command, InvalidArgumentError, Option } from "commander";
import { jsonOption, modelOption, robotOption, skillsOption, visionModelOption } from "../flags.ts";

const initCommand = new Command("init")
  .description("discover a robot and print a commented profile for it; nothing moves")
  .argument("<url>", "its rosbridge, such as ws://127.0.0.1:9090", rosbridgeUrl)
  .option("--name <name>", "the robot's name (default: the URDF's)")
  .option("--arm <name>", "which of several arms: its namespace, the prefix of its joints, or its controller")
  .option("--save <file>", "write the profile to this new file")
  .option("--packages <folder>", "also look here for the packages with the arm's meshes; may be repeated", addFolder)
  .action(async (url, flags) => await (await import("../lab/init/init.ts")).init(url, flags));

function rosbridgeUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^wss?:$/.test(url.protocol) && url.hash === "") return text;
  throw new InvalidArgumentError("Give the address of rosbridge, such as ws://127.0.0.1:9090.");
}

function addFolder(folder: string, earlier: readonly string[] = []): string[] {
  if (existsSync(`${folder}/.`)) return [...earlier, folder];
  throw new InvalidArgumentError("There is no such folder.");
}

const calibrateCommand = new Command("calibrate")
  .description("fit the table and the camera's correction from hand-guided touches, and save them in the profile")
  .addOption(robotOption().makeOptionMandatory())
  .option("--fixture <label>", 'measure only a bin or tray that the camera does not see, such as "left bin"')
  .addOption(
    new Option("--from-depth", "touch nothing: level a depth camera by the table's plane").conflicts("fixture"),
  )
  .action(async (flags) => await (await import("../lab/calibration/calibrate.ts")).calibrate(flags));

const doctorCommand = new Command("doctor")
  .description("check every link to the robot and the model, and say how to mend it; nothing moves")
  .addOption(robotOption())
  .addOption(skillsOption())
  .addOption(modelOption())
  .addOption(jsonOption())
  .action(async (flags) => await (await import("../lab/doctor.ts")).doctor(flags));

const lookCommand = new Command("look")
  .description("print the scene as a robot sees it; nothing moves")
  .addOption(robotOption().makeOptionMandatory())
  .addOption(skillsOption())
  .option("--save <file>", "also save it as a new scene file, for --scene")
  .option(
    "--picture <file>",
    "save a depth camera's picture as this new SVG file (default: one in AFFORD_HOME)",
    svgFile,
  )
  .addOption(modelOption())
  .addOption(visionModelOption())
  .addOption(jsonOption())
  .action(async (flags) => await (await import("../lab/look.ts")).look(flags));

function svgFile(path: string): string {
  if (/\.svg$/i.test(path)) return path;
  throw new InvalidArgumentError("The picture is written as SVG, so give a name that ends in .svg.");
}

const nameCommand = new Command("name")
  .description(
    "name an object that a depth camera finds, for this run and later ones, or list the names; nothing moves",
  )
  .usage("--robot <profile> [options] [id] [new name...]")
  .argument("[words...]", "the id that `look` shows, and then the new name")
  .addOption(robotOption().makeOptionMandatory())
  .option("--fixed", "it is furniture, which nothing moves")
  .option("--no-fixed", "it may be moved again")
  .addOption(new Option("--forget", "drop all that was said of the object with this id or name").conflicts("fixed"))
  .addOption(new Option("--absent", "nothing in view has this name of a rule").conflicts(["fixed", "forget"]))
  .action(async (words, flags) => await (await import("../lab/name.ts")).name(words, flags));

const pointCommand = new Command("point")
  .description("hover over an object, to check frames and calibration before the first pick")
  .argument("[object]", "its id or label")
  .addOption(robotOption().makeOptionMandatory())
  .option("--home", "go back to the profile's home pose")
  .option("--yes", "move without asking")
  .action(async (object, flags) => await (await import("../lab/point.ts")).point(object, flags));

const emptiedCommand = new Command("emptied")
  .description("say that you have emptied a container that the camera cannot see into; nothing moves")
  .argument("[container...]", "its id or label, or `table`; a robot with only one needs none")
  .addOption(robotOption().makeOptionMandatory())
  .action(async (names, { robot }) => await (await import("../lab/emptied.ts")).emptied(names, robot));

export const labCommands = [
  initCommand,
  calibrateCommand,
  doctorCommand,
  lookCommand,
  nameCommand,
  pointCommand,
  emptiedCommand,
];
