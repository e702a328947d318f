import type { AgentEvent } from "../../agent/events.ts";
import { describeRefusal } from "../../intents/guard.ts";

/** What an event adds to the answer to "why". */
export function reasonsIn(event: AgentEvent): string[] {
  switch (event.type) {
    case "answered":
      return [
        `Asked (${event.request.kind}${event.stored ? ", remembered" : ""}): ${event.question}`,
        `  ${event.usable ? "Answered" : "Unusable"}: ${event.answer}`,
      ];
    case "started":
      return [`Goal: ${event.words}`];
    case "planned":
      return event.plan.refusals.map((refusal) =>
        `Not in the plan, since the guard ruled it out: ${describeRefusal(refusal)}`
      );
    case "refused":
      return [`The guard refused to ${event.words}: ${describeRefusal(event.refusal)}`];
    case "ended":
      return event.result.reason === undefined ? [] : [`It ended ${event.result.status}: ${event.result.reason}`];
    default:
      return [];
  }
}
