import process from "node:process";
import { styleText } from "node:util";
import type { Robot, RobotIdentity } from "../intents/ports.ts";

/** Text with its control characters shown as escapes, so that a label cannot move the cursor or redraw a prompt. */
export function printable(text: string): string {
  return text.replaceAll(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** JSON for a terminal or a file. It parses to the same value, and holds no character that `printable` would escape. */
export function toJson(value: unknown, indent?: number): string {
  return printableLines(JSON.stringify(value, undefined, indent));
}

/** As `printable`, for text whose line feeds are its own. */
export const printableLines = (text: string): string => text.split("\n").map(printable).join("\n");

/** The lines of a table whose cells may be anybody's text. */
export function columns(cells: readonly (readonly string[])[]): string[] {
  const rows = cells.map((row) => row.map(printable));
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  return rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column]!)).join("  ").trimEnd());
}

type Style = Parameters<typeof styleText>[0];

/** Says a line to the person at the terminal. Standard output is kept for results. */
export function say(line: string, style?: Style): void {
  const text = printable(line);
  try {
    console.error(style ? styleText(style, text, { stream: process.stderr }) : text);
  } catch {
    // The terminal has gone, and the arm still has to be stopped.
  }
}

/** Prints a result on standard output. A terminal or a pipe that has been closed is no error, so the exit code stands. */
export function print(text: string): void {
  try {
    console.log(text);
  } catch (error) {
    if (!["EIO", "EPIPE"].includes((error as NodeJS.ErrnoException).code!)) throw error;
  }
}

export function describeRobot({ name, url, hardware }: RobotIdentity): string {
  return `${name}${hardware ? " (HARDWARE)" : ""}${url && ` at ${url}`}`;
}

/** For commands that only watch, and so cannot take the arm out of the camera's way. */
export function warnOfBlockedView(robot: Pick<Robot, "blocksView">): void {
  if (robot.blocksView?.()) say("The arm is away from its home pose, and may hide some objects.", "yellow");
}
