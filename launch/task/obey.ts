import type { Result, StepInWords } from "../../agent/events.ts";
import { type Turn, turnOf, understand } from "../../agent/language/understand.ts";
import type { Session } from "./session.ts";

export interface Obeyed extends Result<StepInWords> {
  readonly answer?: string;
  /** What is said back, where the instruction came to no goal. */
  readonly reply?: string;
}

/** Reaches the goal that an instruction comes to, or else answers or declines it. The turn is added to `history`. */
export async function runInstruction(
  instruction: string,
  { llm, signal, observe, carryOut, emit }: Session,
  history: Turn[] = [],
): Promise<Obeyed> {
  const scene = await observe();
  const understood = await understand(instruction, { scene, history, llm: llm!, signal });
  if (understood.type === "goal") {
    const result = await carryOut(understood.goal);
    history.push(turnOf(understood, scene, result.scene ?? scene));
    return result;
  }

  history.push(turnOf(understood, scene, scene));
  const unmoved = { steps: [], guardRefusals: 0, scene };
  const ending = understood.type === "answer"
    ? { status: "answered", answer: understood.answer } as const
    : { status: "declined", reason: understood.reason } as const;
  const reply = ending.answer ?? ending.reason;
  emit({ type: "ended", result: { ...unmoved, status: ending.status, reason: reply } });
  return { ...unmoved, ...ending, reply };
}
