import { Command, InvalidArgumentError } from "commander";

interface Flags {
  readonly name?: string;
  readonly save?: string;
}

export const initCommand: Command = new Command("init")
  .description("discover a robot and print a commented profile for it; nothing moves")
  .argument("<url>", "its rosbridge, such as ws://127.0.0.1:9090", rosbridgeUrl)
  .option("--name <name>", "the robot's name (default: the URDF's)")
  .option("--save <file>", "write the profile to this new file")
  .action(init);

function rosbridgeUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^wss?:$/.test(url.protocol) && url.hash === "") return text;
  throw new InvalidArgumentError("Give the address of rosbridge, such as ws://127.0.0.1:9090.");
}

async function init(url: string, { name, save }: Flags): Promise<void> {
  const { readProfile } = await import("../../bridge/profile.ts");
  const { discover } = await import("../lab/init/discovery.ts");
  const { profileText } = await import("../lab/init/profile_text.ts");
  const { writeNewFile } = await import("../files.ts");
  const { StopSignals } = await import("../signals.ts");
  const { say } = await import("../terminal.ts");

  using stops = new StopSignals();
  const text = profileText(await discover(url, stops.signal), name);
  const { unmeasured } = readProfile(text, "The new profile");
  if (save === undefined) console.log(text.trimEnd());
  else writeNewFile(save, text);
  say(`Still to measure or choose: ${unmeasured.join(", ")}.`);
  say(`Edit what the profile marks, and then run: afford calibrate --robot ${save ?? "FILE"}`);
}
