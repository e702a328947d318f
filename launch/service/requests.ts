import type { Agent, Proposal } from "../../agent/agent.ts";
import type { Result } from "../../agent/events.ts";
import { type Task, taskOf } from "../../agent/task.ts";
import { InputError, refusingAs } from "../../intents/errors.ts";
import { readYaml, sourceOf } from "../../intents/input/parse.ts";
import type { TaskJson } from "./schemas.ts";

/** A goal (as data, or as the YAML of `--goal`) or an instruction. With a `proposal` that was made for it, that is executed. */
export type TaskRequest = TaskJson["request"] & { readonly proposal?: Proposal };

export type Work = (agent: Agent, signal: AbortSignal) => Promise<Result>;

/** Refuses, with an `InputError`, what would be wrong on any table. */
export async function workOf({ proposal, ...request }: TaskRequest, hasModel: boolean): Promise<Work> {
  if (proposal) return (agent, signal) => agent.execute(proposal, { signal });
  const task = await taskOfRequest(request, hasModel);
  return (agent, signal) => agent.run(task, { signal });
}

export async function taskOfRequest({ goal, instruction }: TaskJson["request"], hasModel: boolean): Promise<Task> {
  if ((goal === undefined) === (instruction === undefined)) {
    const example = '{ "goal": { "stack": ["a", "b"] } }';
    throw new InputError(`Give either a goal or an instruction, such as ${example}.`, { code: "invalid_usage" });
  }
  if (instruction === undefined) {
    const read = () => taskOf(typeof goal === "string" ? readYaml(goal, "goal") : sourceOf(goal, "goal"));
    return refusingAs("invalid_goal", read);
  }
  if (!hasModel) {
    throw new InputError("Only a language model can read an instruction, and afford has none. Give a goal.", {
      code: "model_unavailable",
    });
  }
  (await import("../../agent/language/instruction.ts")).readInstruction(instruction);
  return { instruction };
}
