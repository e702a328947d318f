import type { AgentEvent } from "../../agent/events.ts";
import type { Turn } from "../../agent/language/understand.ts";
import { Fault, InputError } from "../../intents/errors.ts";
import { describeRefusal } from "../../intents/guard.ts";
import { say } from "../../system/terminal.ts";
import { askLine } from "../prompt.ts";
import { describeEnding } from "./ending.ts";
import { runInstruction } from "./obey.ts";
import type { Session } from "./session.ts";

/** The person's side of a conversation. */
export interface Dialogue {
  /** Undefined at the end of input. */
  hear(): Promise<string | undefined>;
  say(line: string): void;
}

const GREETING = 'Say what to do, or ask about the table. "why" explains the last plan, and "quit" ends.';

/** Takes instructions one after another, with one scene and one history, until the person ends it or the arm stops. */
export async function runRepl(session: Session, dialogue: Dialogue = atTerminal(session)): Promise<void> {
  const { llm, signal } = session, history: Turn[] = [];
  if (!llm) throw new InputError("A conversation needs a language model. Name one with --model, or give --goal.");
  let reasons: string[] = [];
  session.listen((event) => reasons.push(...reasonsIn(event)));

  const takeTurn = async (line: string): Promise<string> => {
    const started = performance.now(), calls = llm.calls;
    const result = await runInstruction(line, session, history);
    const seconds = (performance.now() - started) / 1000;
    return result.reply ?? describeEnding({ ...result, llmCalls: llm.calls - calls, seconds, planned: false });
  };

  dialogue.say(GREETING);
  for (let line; (line = await dialogue.hear()) !== undefined;) {
    const command = line.trim().toLowerCase().replace(/[?.!]$/, "");
    if (command === "quit" || command === "exit") return;
    if (command === "why") {
      (reasons.length > 0 ? reasons : ["Nothing has been asked yet."]).forEach((reason) => dialogue.say(reason));
    } else if (command !== "") {
      reasons = [];
      dialogue.say(await takeTurn(line).catch(excuse));
    }
    signal.throwIfAborted();
  }
}

const atTerminal = ({ stops, signal }: Session): Dialogue => ({ hear: () => askLine("> ", stops, { signal }), say });

/** A bad line or a failed model spoils one turn. Trouble with the robot ends the conversation. */
function excuse(error: unknown): string {
  if (error instanceof InputError || (error instanceof Fault && error.code.startsWith("model_"))) return error.message;
  throw error;
}

function reasonsIn(event: AgentEvent): string[] {
  switch (event.type) {
    case "answered":
      return [
        `Asked (${event.request.kind}${event.stored ? ", remembered" : ""}): ${event.question}`,
        `  ${event.usable ? "Answered" : "Unusable"}: ${event.answer}`,
      ];
    case "started":
      return [`Goal: ${event.words}`];
    case "planned":
      return event.plan.refusals.map((refusal) => `The guard ruled out a move: ${describeRefusal(refusal)}`);
    case "refused":
      return [`The guard refused to ${event.words}: ${describeRefusal(event.refusal)}`];
    case "ended":
      return event.result.reason === undefined ? [] : [`It ended ${event.result.status}: ${event.result.reason}`];
    default:
      return [];
  }
}
