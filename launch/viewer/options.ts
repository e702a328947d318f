import { type Command, InvalidArgumentError } from "commander";

export interface ViewerFlags {
  readonly foxglove?: number | "off";
  readonly record?: string;
  readonly allowOrigin?: readonly string[];
}

function portOrOff(text: string): number | "off" {
  if (text === "off") return text;
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, 0 for a free one, or "off".');
}

/** Adds `--foxglove`, `--allow-origin` and `--record`. */
export function withViewerOptions(command: Command): Command {
  return command
    .option("--foxglove <port|off>", "serve Foxglove viewers (default: 8765, in the demo and at a terminal)", portOrOff)
    .option(
      "--allow-origin <origin>",
      "also accept a viewer at this web origin; may be repeated",
      (origin, earlier: string[] = []) => [...earlier, origin],
    )
    .option("--record <file>", "write all that viewers are shown to a new MCAP file");
}
