import type { Result } from "../../agent/events.ts";
import { InputError } from "../../intents/errors.ts";
import { contractOf, contractOfError, describeEnding, NOTHING_DONE } from "./ending.ts";
import { reasonsIn } from "./reasons.ts";
import type { InputErrorJson, ResultJson } from "./result_schema.ts";
import type { Session } from "./session.ts";

/** The other side of a conversation. */
export interface Dialogue {
  readonly greet?: (line: string) => void;
  /** Undefined at the end of input. */
  hear(signal: AbortSignal): Promise<string | undefined>;
  /** Once for each turn, with lines for a person and the same for a program. */
  reply(words: readonly string[], result: ResultJson | InputErrorJson): void;
}

const GREETING = 'Say what to do, or ask about the table. "why" explains the last plan, and "quit" ends.';

/** Takes instructions one after another, with one scene and one history, until the person ends it or the arm stops. */
export async function runRepl(
  { agent, ended, truth }: Pick<Session, "agent" | "ended" | "truth">,
  dialogue: Dialogue,
): Promise<void> {
  let reasons: string[] = [], hasGoal = false;
  using _ = agent.subscribe((event) => {
    reasons.push(...reasonsIn(event));
    hasGoal ||= event.type === "started";
  });

  function explain(): void {
    const words = reasons.length > 0 ? reasons : ["Nothing has been asked yet."];
    const answer = { ...NOTHING_DONE, status: "answered", answer: words.join("\n") } satisfies Result;
    dialogue.reply(words, contractOf({ ...answer, seconds: 0, planned: false }));
  }

  async function takeTurn(instruction: string): Promise<void> {
    [reasons, hasGoal] = [[], false];
    const started = performance.now(), result = await agent.run({ instruction });
    const ending = { ...result, seconds: (performance.now() - started) / 1000, planned: false, truth: truth?.() };
    const words = result.status === "declined" && !hasGoal ? result.reason! : describeEnding(ending);
    dialogue.reply([words], contractOf(ending));
  }

  /** Bad input ends only its own turn. */
  function replyToError(error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    dialogue.reply([error.message], contractOfError(error));
  }

  using conversation = new DisposableStack();
  const { signal: over } = conversation.adopt(new AbortController(), (it) => it.abort());

  function hear(): Promise<string | undefined> {
    agent.warmUp({ signal: over });
    return dialogue.hear(ended);
  }

  dialogue.greet?.(GREETING);
  for (let line; (line = await hear()) !== undefined;) {
    const command = line.trim().toLowerCase().replace(/[?.!]$/, "");
    if (command === "quit" || command === "exit") return;
    if (command === "why") explain();
    else if (command !== "") await takeTurn(line).catch(replyToError);
    ended.throwIfAborted();
  }
}
