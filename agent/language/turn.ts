import type { Id, Scene } from "../../intents/scene.ts";
import type { Result, StepInWords } from "../events.ts";
import type { Offer } from "./steps.ts";

/** One instruction or goal of a conversation, and what came of it. */
export interface Turn {
  /** What was asked for, in plain words where it was understood. The next instruction is read after it. */
  readonly gist: string;
  /** Whether it was taken up, met with a question, or declined. */
  readonly fate: "taken" | "asked" | "declined";
  /** The objects that it spoke of, a list for each mention. */
  readonly mentions: readonly (readonly Id[])[];
  /** What it put things in, on or beside. */
  readonly anchors: readonly Id[];
  /** It took back the whole of an earlier turn. */
  readonly undoes: boolean;
  /** What the person was asked back. */
  readonly question?: string | undefined;
  /** The reading that the person was asked to confirm. */
  readonly offer?: Offer | undefined;
  readonly before: Scene;
  readonly after: Scene;
}

/** A turn that was understood but never begun leaves nothing to refer to or undo. */
export function endedAs(
  { status, steps, scene }: Pick<Result<StepInWords>, "status" | "steps" | "scene">,
  turn: Omit<Turn, "after">,
): Turn {
  const isDropped = turn.fate === "taken" && steps.length === 0 && status !== "done" && status !== "answered";
  return {
    ...turn,
    after: scene ?? turn.before,
    ...isDropped && { fate: "declined", mentions: [], anchors: [], undoes: false },
  };
}
