import { existsSync } from "node:fs";
import { Command, InvalidArgumentError } from "commander";
import { jsonOption, modelOption, robotOption } from "../flags.ts";
import type { CalibrateFlags } from "../lab/calibration/calibrate.ts";
import type { DoctorFlags } from "../lab/doctor.ts";
import type { LookFlags } from "../lab/look.ts";
import type { PointFlags } from "../lab/point.ts";

interface Flags {
  readonly name?: string;
  readonly arm?: string;
  readonly save?: string;
  readonly packages?: string[];
}

export const initCommand: Command = new Command("init")
  .description("discover a robot and print a commented profile for it; nothing moves")
  .argument("<url>", "its rosbridge, such as ws://127.0.0.1:9090", rosbridgeUrl)
  .option("--name <name>", "the robot's name (default: the URDF's)")
  .option("--arm <name>", "which of several arms: its namespace, the prefix of its joints, or its controller")
  .option("--save <file>", "write the profile to this new file")
  .option("--packages <folder>", "also look here for the packages with the arm's meshes; may be repeated", addFolder)
  .action(init);

function rosbridgeUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^wss?:$/.test(url.protocol) && url.hash === "") return text;
  throw new InvalidArgumentError("Give the address of rosbridge, such as ws://127.0.0.1:9090.");
}

function addFolder(folder: string, earlier: readonly string[] = []): string[] {
  if (existsSync(`${folder}/.`)) return [...earlier, folder];
  throw new InvalidArgumentError("There is no such folder.");
}

async function init(url: string, { name, arm, save, packages: folders }: Flags): Promise<void> {
  const { readProfile } = await import("../../bridge/profile/profile.ts");
  const { discover } = await import("../lab/init/discovery.ts");
  const { armDriveOf, gripperDriveOf } = await import("../lab/init/drives.ts");
  const { profileText } = await import("../lab/init/profile_text.ts");
  const { notesOnShapes } = await import("../lab/init/link_shapes.ts");
  const { findPackages, meshesIn } = await import("../../arm/urdf/package_search.ts");
  const { writeNewFile } = await import("../../system/files.ts");
  const { StopSignals } = await import("../../system/signals.ts");
  const { say } = await import("../../system/terminal.ts");

  using stops = new StopSignals();
  const found = await discover(url, stops.signal, arm), packages = findPackages(found.description.urdf, { folders });
  const text = profileText(found, name, packages, await meshesIn(packages, found.description.text));
  const { unmeasured } = readProfile(text, "The new profile");
  if (save === undefined) console.log(text.trimEnd());
  else writeNewFile(save, text);
  for (const [name, folder] of packages) say(`Found the meshes of ${name} in ${folder}.`);
  const { builtIn, lacking } = notesOnShapes(found, packages);
  for (const note of builtIn) say(note);
  if (lacking.length > 0) {
    say(
      `${lacking.join(" ")} Then give it under \`packages\` in the profile, or to \`init --packages FOLDER\`.`,
      "yellow",
    );
  }
  for (const { doubt } of [armDriveOf(found), gripperDriveOf(found)]) if (doubt) say(doubt, "yellow");
  say(`Still to measure or choose: ${unmeasured.join(", ")}.`);
  say(`Edit what the profile marks, and then run: afford calibrate --robot ${save ?? "FILE"}`);
}

export const calibrateCommand: Command = new Command("calibrate")
  .description("fit the table and the camera's correction from hand-guided touches, and save them in the profile")
  .addOption(robotOption().makeOptionMandatory())
  .option("--fixture <label>", 'measure only a bin or tray that the camera does not see, such as "left bin"')
  .action(async (flags: CalibrateFlags) => await (await import("../lab/calibration/calibrate.ts")).calibrate(flags));

export const doctorCommand: Command = new Command("doctor")
  .description("check every link to the robot and the model, and say how to mend it; nothing moves")
  .addOption(robotOption())
  .addOption(modelOption())
  .addOption(jsonOption())
  .action(async (flags: DoctorFlags) => await (await import("../lab/doctor.ts")).doctor(flags));

export const lookCommand: Command = new Command("look")
  .description("print the scene as a robot sees it; nothing moves")
  .addOption(robotOption().makeOptionMandatory())
  .option("--save <file>", "also save it as a new scene file, for --scene")
  .addOption(jsonOption())
  .action(async (flags: LookFlags) => await (await import("../lab/look.ts")).look(flags));

export const pointCommand: Command = new Command("point")
  .description("hover over an object, to check frames and calibration before the first pick")
  .argument("[object]", "its id or label")
  .addOption(robotOption().makeOptionMandatory())
  .option("--home", "go back to the profile's home pose")
  .option("--yes", "move without asking")
  .action(async (object: string | undefined, flags: PointFlags) =>
    await (await import("../lab/point.ts")).point(object, flags)
  );

export const emptiedCommand: Command = new Command("emptied")
  .description("say that you have emptied a container that the camera cannot see into; nothing moves")
  .argument("[container...]", "its id or label, or `table`; a robot with only one needs none")
  .addOption(robotOption().makeOptionMandatory())
  .action(async (names: string[], { robot }: { robot: string }) =>
    await (await import("../lab/emptied.ts")).emptied(names, robot)
  );
