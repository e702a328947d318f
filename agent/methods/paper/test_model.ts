import type { LanguageModel, ModelRequest } from "../../../intents/ports.ts";

/** A language model whose replies a test writes. It keeps its requests. */
export function scriptedModel(
  reply: (question: string, request: ModelRequest) => string,
): LanguageModel & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  return {
    requests,
    identity: { source: "live", name: "scripted", digest: "0123" },
    complete(request) {
      requests.push(request);
      const text = reply(request.messages.at(-1)!.content, request);
      return Promise.resolve({ text, complete: true, promptTokens: 100, replyTokens: 10, seconds: 1 });
    },
  };
}

/** Carries out every move that it is asked about, valid or not, and lists a move of the last block onto the first. */
export function obedient(question: string, { kind }: ModelRequest): string {
  const end = question.lastIndexOf("}") + 1;
  const state: Record<string, number[]> = JSON.parse(question.slice(0, end));
  if (kind === "affordance") {
    const [x, y] = Object.values(state)[0]!;
    return JSON.stringify([[Object.keys(state).at(-1), x, y]]);
  }
  const [colour, x, y] = JSON.parse(question.slice(end + " after ".length));
  return JSON.stringify({ ...state, [colour]: [x, y] });
}
