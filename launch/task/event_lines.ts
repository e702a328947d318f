import type { AgentEvent, Emit } from "../../agent/events.ts";
import { describeRefusal } from "../../intents/guard.ts";
import { describeSwings } from "../../intents/swing.ts";
import { print, toJson } from "../../system/terminal.ts";
import { planOf } from "../service/progress.ts";
import { contractOfStep } from "./ending.ts";

/** What `--events` prints. docs/programs.md lists each type. */
export const printEvent: Emit = (event) => {
  const fields = fieldsOf(event);
  if (fields) print(toJson({ type: event.type, ...fields }));
};

function fieldsOf(event: AgentEvent): object | undefined {
  switch (event.type) {
    case "started":
      return { robot: event.robot, goal: event.goal, words: event.words };
    case "homing":
      return {};
    case "swinging":
      return { words: describeSwings(event.swings) };
    case "thinking":
      return { surprises: event.surprises };
    case "answered":
      return { question: event.question, answer: event.answer, usable: event.usable, stored: event.stored };
    case "planned": {
      const { steps, warnings } = planOf(event.plan, 0);
      return { steps, warnings };
    }
    case "refused":
      return { words: event.words, reason: describeRefusal(event.refusal) };
    case "moving":
      return { words: event.words };
    case "moved":
      return { step: contractOfStep(event.step) };
  }
}
