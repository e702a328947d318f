/** The operator's questions as forms, which a client shows to its user and not to its model. */
import {
  inputRequired,
  type InputRequiredResult,
  inputResponse,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { z } from "zod";
import { printable } from "../../system/terminal.ts";
import type { Chosen } from "../service/operator.ts";
import type { QuestionJson, TaskJson } from "../service/schemas.ts";

/** The question's id is the form's key, so that an answer cannot count for a later question. */
export function formOf(question: QuestionJson, task: TaskJson | undefined): InputRequiredResult {
  const lines = [...question.kind === "approval" && task ? linesOf(task) : [], question.words];
  const form = inputRequired.elicit({ message: lines.map(printable).join("\n"), requestedSchema: fieldsOf(question) });
  return inputRequired({ inputRequests: { [question.id]: form }, requestState: question.id });
}

/** A form that was dismissed or wrongly filled in is no answer, and so no approval. */
export function chosenIn({ mcpReq }: ServerContext, question: QuestionJson): Chosen {
  const response = inputResponse(mcpReq.inputResponses, question.id);
  if (response.kind !== "elicit" || response.action !== "accept") return undefined;
  const values = fieldsOf(question).safeParse(response.content).data, { multiple, choices } = question;
  if (!values) return undefined;
  if (multiple) return choices.filter((_, i) => values[`choice_${i + 1}`]).map(({ id }) => id);
  const [yes, no] = choices;
  return [values[yes!.id] ? yes!.id : no!.id];
}

/** Tick boxes, which every client can show. An approval has one too, since some accept an empty form unasked. */
function fieldsOf({ choices, multiple }: QuestionJson) {
  const boxes = multiple
    ? choices.map(({ id, label }, i) => [`choice_${i + 1}`, `${label} (${id})`] as const)
    : [[choices[0]!.id, choices[0]!.label] as const];
  return z.object(
    Object.fromEntries(boxes.map(([key, title]) => [key, z.boolean().meta({ title: printable(title) })])),
  );
}

function linesOf({ goal, plan }: TaskJson): string[] {
  const steps = (plan?.steps ?? []).flatMap(({ words, doubted, warnings }, i) => [
    `${i + 1}. ${words}${doubted ? " (DOUBTED)" : ""}`,
    ...warnings,
  ]);
  return [...goal ? [`Goal: ${goal}`] : [], ...steps, ...plan?.warnings ?? []];
}
