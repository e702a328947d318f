import { InputError } from "../../intents/errors.ts";
import { describeEnding } from "./ending.ts";
import { reasonsIn } from "./reasons.ts";
import type { Session } from "./session.ts";

/** The person's side of a conversation. */
export interface Dialogue {
  /** Undefined at the end of input. */
  hear(): Promise<string | undefined>;
  say(line: string): void;
}

const GREETING = 'Say what to do, or ask about the table. "why" explains the last plan, and "quit" ends.';

/** Takes instructions one after another, with one scene and one history, until the person ends it or the arm stops. */
export async function runRepl({ agent, ended }: Pick<Session, "agent" | "ended">, dialogue: Dialogue): Promise<void> {
  let reasons: string[] = [], hasGoal = false;
  using _ = agent.subscribe((event) => {
    reasons.push(...reasonsIn(event));
    hasGoal ||= event.type === "started";
  });

  const takeTurn = async (instruction: string): Promise<string> => {
    [reasons, hasGoal] = [[], false];
    const started = performance.now(), result = await agent.run({ instruction });
    if (result.status === "declined" && !hasGoal) return result.reason!;
    return describeEnding({ ...result, seconds: (performance.now() - started) / 1000, planned: false });
  };

  dialogue.say(GREETING);
  for (let line; (line = await dialogue.hear()) !== undefined;) {
    const command = line.trim().toLowerCase().replace(/[?.!]$/, "");
    if (command === "quit" || command === "exit") return;
    if (command === "why") {
      (reasons.length > 0 ? reasons : ["Nothing has been asked yet."]).forEach((reason) => dialogue.say(reason));
    } else if (command !== "") dialogue.say(await takeTurn(line).catch(excuse));
    ended.throwIfAborted();
  }
}

/** A bad line spoils one turn. */
function excuse(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
