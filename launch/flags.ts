import { type Command, InvalidArgumentError, Option } from "commander";
import { type ArmFlags, armOptions } from "./arm_flags.ts";
import { type ViewerFlags, withViewerOptions } from "./viewer/options.ts";

/** What `run`, `plan` and `demo` are told. */
export interface TaskFlags extends ArmFlags, ViewerFlags {
  readonly goal?: string;
  readonly scene?: string;
  readonly robot?: string;
  /** A name in Ollama, or "none". */
  readonly model?: string;
  readonly method?: string;
  readonly intents?: string;
  readonly seed: number;
  readonly speed?: number | "max";
  readonly yes?: true;
  readonly json?: true;
}

export function wholeNumber(low: number, high = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= low && Number(text) <= high) return Number(text);
    throw new InvalidArgumentError(
      `Give a whole number from ${low}${high < Number.MAX_SAFE_INTEGER ? ` to ${high}` : ""}.`,
    );
  };
}

function speed(text: string): number | "max" {
  if (text === "max") return text;
  if (Number(text) > 0 && Number.isFinite(Number(text))) return Number(text);
  throw new InvalidArgumentError('Give a factor above 0, or "max".');
}

export const sceneOption = (): Option => new Option("--scene <file>", "a scene file, for the built-in simulator");

export const robotOption = (): Option =>
  new Option("--robot <profile>", "a robot's profile: a file, or the name of a stored one");

export const seedOption = (): Option =>
  new Option("--seed <n>", "fixes every random choice").argParser(wholeNumber(0)).default(0);

export const speedOption = (usual: number | "max"): Option =>
  new Option("--speed <factor|max>", "the simulator's pace against real time").argParser(speed).default(usual);

export const modelOption = (): Option =>
  new Option("--model <name|none>", "an Ollama model (default: the last one set up); none plans without an LLM");

export const jsonOption = (): Option => new Option("--json", "print the result as one JSON object");

/** Adds what `run` and `plan` share. */
export function withTaskOptions(command: Command): Command {
  command
    .argument("[instruction]", "what you want, in words; replaces the scene file's goal")
    .option("--goal <yaml>", 'a goal, such as "stack: [red, blue]"; replaces the scene file\'s')
    .addOption(sceneOption().conflicts("robot"))
    .addOption(robotOption())
    .addOption(modelOption())
    .option("--method <name>", "how to plan (default: lifted)")
    .option("--intents <file>", "your own knowledge in sentences, and rules")
    .addOption(seedOption())
    .addOption(speedOption("max").conflicts("robot"))
    .option("--yes", "move without asking")
    .addOption(jsonOption());
  return withViewerOptions(armOptions(command));
}
