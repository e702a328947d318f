import { type Command, InvalidArgumentError, Option } from "commander";
import { GRIPPER_PRESETS } from "../arm/grippers/gripper.ts";
import type { ArmFlags } from "../sim/chosen_arm.ts";

const HIGHEST_PORT = 65535;

export interface ViewerFlags {
  readonly foxglove?: number | "off";
  readonly record?: string;
  readonly allowOrigin?: readonly string[];
}

/** Each is a name that `openModel` takes, or "none". */
export interface ModelFlags {
  readonly model?: string;
  readonly visionModel?: string;
}

/** What `run`, `plan` and `demo` are told. */
export interface TaskFlags extends ArmFlags, ModelFlags, ViewerFlags {
  readonly goal?: string;
  readonly scene?: string;
  readonly camera?: "rgbd";
  readonly robot?: string;
  readonly skills?: string;
  readonly method?: string;
  readonly intents?: string;
  readonly seed: number;
  readonly speed?: number | "max";
  readonly yes?: true;
  readonly json?: true;
  readonly events?: true;
}

export function wholeNumber(low: number, high = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${low}${high < Number.MAX_SAFE_INTEGER ? ` to ${high}` : ""}.`,
    );
  };
}

export const portNumber = wholeNumber(0, HIGHEST_PORT);

/** The parser of an option that may be repeated. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

function speed(text: string): number | "max" {
  if (text === "max") return text;
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a factor above 0, or "max".');
}

export const sceneOption = (): Option => new Option("--scene <file>", "a scene file, for the built-in simulator");

export const cameraOption = (): Option =>
  new Option("--camera <kind>", "give the simulator a depth camera, whose images are all that tells of the table")
    .choices(["rgbd"]);

export const robotOption = (): Option =>
  new Option("--robot <profile>", "a robot's profile: a file, or the name of a stored one");

export const skillsOption = (): Option => new Option("--skills <file>", "the lab's own ROS actions, and its facts");

export const seedOption = (): Option =>
  new Option("--seed <n>", "fixes every random choice").argParser(wholeNumber(0)).default(0);

export const speedOption = (usual: number | "max"): Option =>
  new Option("--speed <factor|max>", "the simulator's pace against real time").argParser(speed).default(usual);

export const modelOption = (): Option =>
  new Option(
    "--model <name|none>",
    "an Ollama model (default: the last one set up), or openai:NAME at OPENAI_BASE_URL; none plans without an LLM",
  );

export const visionModelOption = (): Option =>
  new Option(
    "--vision-model <name|none>",
    "names objects that are found in pictures (default: that of `ollama --vision`, or else --model if it sees)",
  );

export const jsonOption = (): Option => new Option("--json", "print the result as one JSON object");

export function withArmOptions(command: Command): Command {
  const options = [
    new Option("--urdf <file>", "simulate this arm in place of the built-in one"),
    new Option("--tip <link>", "that arm's flange or tool link"),
    new Option("--gripper <preset>", "fit this gripper to that arm").choices(Object.keys(GRIPPER_PRESETS)),
  ];
  for (const option of options) command.addOption(option.conflicts("robot"));
  return command;
}
