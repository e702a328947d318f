import type { AgentOptions } from "../../agent/options.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import type { Picture } from "../../intents/photograph.ts";
import { within } from "../../system/deadline.ts";
import { describeRobot } from "../../system/terminal.ts";
import { RequestRefused } from "./errors.ts";
import { SERVICE_LIMITS } from "./limits.ts";
import type { QuestionJson } from "./schemas.ts";

/** The ids of the choices that were made. Undefined is no answer. */
export type Chosen = readonly string[] | undefined;

type Asked = Omit<QuestionJson, "id" | "multiple"> & { multiple?: boolean; picture?: Picture | undefined };

const APPROVE = { id: "approve", label: "Approve" }, DECLINE = { id: "decline", label: "Decline" };
const YES = { id: "yes", label: "Yes" }, NO = { id: "no", label: "No" };

/** The person who answers for the arm, wherever they are. One question stands at a time. */
export class Operator {
  #pending: { question: QuestionJson; picture: Picture | undefined; resolve(chosen: Chosen): void } | undefined;

  /** Told when a question is put, and when it no longer stands. */
  onQuestion: (question: QuestionJson | undefined) => void = () => {};

  /** Unless the person `isExpected`, only approvals are waited for, and the agent finds out for itself what it can. */
  constructor(private readonly isExpected: () => boolean) {}

  /** The person, as an agent asks them. */
  readonly person: Pick<AgentOptions, "approve" | "ask" | "identify"> = {
    approve: async ({ picture }, robot, signal) => {
      const words = `Move ${describeRobot(robot)}?`;
      const chosen = await this.ask({ kind: "approval", words, choices: [APPROVE, DECLINE], picture }, signal);
      return chosen?.[0] === APPROVE.id;
    },
    ask: async ({ kind, words }, signal) => {
      const chosen = await this.ask({ kind, words, choices: [YES, NO] }, signal);
      return chosen && chosen[0] === YES.id;
    },
    identify: ({ name, words, choices, picture }, signal) =>
      this.ask(
        { kind: "which", words: `${words} Which is ${quoteAll([name])}?`, choices, multiple: true, picture },
        signal,
      ),
  };

  get question(): QuestionJson | undefined {
    return this.#pending?.question;
  }

  /** The camera's picture that goes with the standing question. */
  get picture(): Picture | undefined {
    return this.#pending?.picture;
  }

  async ask({ picture, ...asked }: Asked, signal: AbortSignal): Promise<Chosen> {
    if (asked.kind !== "approval" && !this.isExpected()) return undefined;
    const question = { id: crypto.randomUUID(), multiple: false, ...asked };
    const { promise, resolve } = Promise.withResolvers<Chosen>();
    this.#pending = { question, picture, resolve };
    this.onQuestion(question);
    try {
      return await within(SERVICE_LIMITS.answerSeconds, promise, signal);
    } catch {
      return void signal.throwIfAborted();
    } finally {
      if (this.#pending) {
        this.#pending = undefined;
        this.onQuestion(undefined);
      }
    }
  }

  /** Only a person's own answer may be passed on to this. */
  answer(questionId: string, chosen: Chosen): void {
    if (this.#pending?.question.id !== questionId) {
      throw new RequestRefused("conflict", "That question no longer stands. Read the task again.");
    }
    const { question: { choices, multiple }, resolve } = this.#pending, ids = choices.map(({ id }) => id);
    if (chosen && (chosen.some((id) => !ids.includes(id)) || (!multiple && chosen.length !== 1))) {
      throw new InputError(`Choose ${multiple ? "any" : "one"} of ${quoteAll(ids)}.`);
    }
    this.#pending = undefined;
    // At once, so that the reply to an approval does not show the task as still waiting for one.
    this.onQuestion(undefined);
    resolve(chosen);
  }
}
