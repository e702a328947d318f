import process from "node:process";
import { styleText } from "node:util";
import type { AgentEvent, Emit } from "../agent/events.ts";
import type { Plan } from "../agent/planner.ts";
import { describeRefusal } from "../intents/contradiction.ts";
import { describeOption } from "../intents/option.ts";
import type { RobotIdentity } from "../intents/ports.ts";

/** Text with its control characters shown as escapes, so that a label cannot move the cursor or redraw a prompt. */
export function printable(text: string): string {
  return text.replaceAll(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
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

/** Shows a run as it happens. */
export function showProgress(write: typeof say = say): Emit {
  let moves = 0;
  return (event: AgentEvent) => {
    switch (event.type) {
      case "started":
        moves = 0;
        write(`Robot: ${describeRobot(event.robot)}`, "dim");
        return write(`Goal: ${event.words}`, "bold");
      case "thinking":
        if (event.surprises.length > 0) {
          write(`Not where expected: ${event.surprises.join(", ")}. Planning again.`, "yellow");
        }
        return;
      case "asking":
        return write(`  asking (${event.kind}): ${abridged(event.question)}`, "dim");
      case "answered":
        if (event.stored) return write(`  remembered: ${abridged(event.question)} ${abridged(event.answer)}`, "dim");
        return write(
          `    ${abridged(event.answer)}, in ${event.reply.seconds.toFixed(1)} s`,
          event.usable ? "dim" : "yellow",
        );
      case "planned":
        return showPlan(event.plan, write);
      case "refused":
        return write(`Refused to ${event.words}: ${describeRefusal(event.refusal)}`, "yellow");
      case "moving":
        return write(`Move ${++moves}: ${event.words}`);
      case "moved": {
        const { result, outcome } = event.step;
        if (result === "released") return write(`  ${outcome}`, outcome === "as intended" ? "green" : "yellow");
        return write(
          result === "missed" ? "  the fingers closed on nothing" : "  it slipped from the fingers",
          "yellow",
        );
      }
    }
  };
}

export function describeRobot({ name, url, hardware }: RobotIdentity): string {
  return `${name}${hardware ? " (HARDWARE)" : ""}${url && ` at ${url}`}`;
}

function showPlan({ steps }: Plan, write: typeof say): void {
  write("Plan:", "bold");
  steps.forEach(({ scene, option, doubted, belief }, i) => {
    const doubt = doubted ? `  DOUBTED${belief ? ` (affordance ${belief.affordance.toFixed(2)})` : ""}` : "";
    write(`  ${i + 1}. ${describeOption(scene, option)}${doubt}`, doubted ? "yellow" : undefined);
  });
}

function abridged(text: string): string {
  const line = text.replaceAll(/\s+/g, " ");
  return line.length > 160 ? `${line.slice(0, 159)}…` : line;
}
