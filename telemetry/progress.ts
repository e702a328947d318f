import type { Emit } from "../agent/events.ts";
import { describeLeft, type Plan } from "../agent/planner.ts";
import { describeRefusal } from "../intents/guard.ts";
import { describeSwings, type Swing } from "../intents/swing.ts";
import { describeRobot, say } from "../system/terminal.ts";

/** The most characters that are shown of a question or an answer. */
const LONGEST = 160;

/** Shows a run as it happens. */
export function showProgress(write: typeof say = say): Emit {
  let moves = 0, lastAsked: string | undefined;
  return (event) => {
    switch (event.type) {
      case "started":
        moves = 0;
        write(`Robot: ${describeRobot(event.robot)}`, "dim");
        return write(`Goal: ${event.words}`, "bold");
      case "thinking":
        if (event.surprises.length > 0) {
          write(`Not as expected: ${event.surprises.join(", ")}. Planning again.`, "yellow");
        }
        return;
      case "asking":
        lastAsked = event.question;
        return write(`  asking (${event.kind}): ${abridged(event.question)}`, "dim");
      case "answered": {
        if (event.stored && event.request.kind === "examination") return;
        if (event.stored) return write(`  remembered: ${abridged(event.question)} ${abridged(event.answer)}`, "dim");
        // Where several questions were asked at once, an answer may not be to the line above it.
        const about = event.question === lastAsked ? "" : `${abridged(event.question)} `;
        lastAsked = undefined;
        const line = `    ${about}${abridged(event.answer)}, in ${event.reply.seconds.toFixed(1)} s`;
        return write(line, event.usable ? "dim" : "yellow");
      }
      case "uncovering":
        return write(`The camera cannot show ${event.words}, so the plan begins with a look.`, "yellow");
      case "planned":
        return showPlan(event.plan, write);
      case "homing":
        write("Plan: go to the home pose, to see the whole table.", "bold");
        return showSwings(event.swings ?? [], write);
      case "swinging":
        return showSwings(event.swings, write);
      case "refused":
        return write(`Refused to ${event.words}: ${describeRefusal(event.refusal)}`, "yellow");
      case "moving":
        return write(`Move ${++moves}: ${event.words}`);
      case "moved": {
        const { result, outcome, text } = event.step;
        if (result === "aborted") return write(`  its server aborted${text ? `: ${abridged(text)}` : ""}`, "yellow");
        if (result === "released" || result === "succeeded") {
          return write(`  ${outcome}`, outcome === "as intended" ? "green" : "yellow");
        }
        const mishap = result === "missed" ? "the fingers closed on nothing" : "it slipped from the fingers";
        return write(`  ${mishap}`, "yellow");
      }
    }
  };
}

function showPlan({ steps, left, swings = [] }: Plan, write: typeof say): void {
  write("Plan:", "bold");
  steps.forEach(({ words, doubted, belief, option }, i) => {
    const that = option.call ? ` that ${belief?.words}` : "";
    const doubt = doubted ? `  DOUBTED${belief ? ` (affordance ${belief.affordance.toFixed(2)}${that})` : ""}` : "";
    write(`  ${i + 1}. ${words}${doubt}`, doubted ? "yellow" : undefined);
    showSwings(swings.filter(({ step = 0 }) => step === i), write);
  });
  const calls = steps.flatMap(({ option }, i) => option.call ? i + 1 : []);
  if (calls.length > 0) {
    write(
      `  A skill of the lab moves as its server likes, and afford cannot check its path: step ${calls.join(", ")}.`,
      "yellow",
    );
  }
  if (left && steps[0]) write(`  Then ${describeLeft(steps[0].scene, left)}.`, "yellow");
}

export function showSwings(swings: readonly Swing[], write: typeof say = say): void {
  if (swings.length > 0) write(`     LARGE SWING: ${describeSwings(swings)}`, "yellow");
}

function abridged(text: string): string {
  const line = text.replaceAll(/\s+/g, " ");
  return line.length > LONGEST ? `${line.slice(0, LONGEST - 1)}…` : line;
}
