import type { Agent, Proposal } from "../../agent/agent.ts";
import type { Result } from "../../agent/events.ts";
import { taskOf } from "../../agent/task.ts";
import { InputError, refusingAs } from "../../intents/errors.ts";
import { readYaml, sourceOf } from "../../intents/input/parse.ts";
import type { TaskJson } from "./schemas.ts";

/** A goal (as data, or as the YAML of `--goal`) or an instruction. With a `proposal` that was made for it, that is executed. */
export type TaskRequest = TaskJson["request"] & { readonly proposal?: Proposal };

export type Work = (agent: Agent, signal: AbortSignal) => Promise<Result>;

/** Refuses, with an `InputError`, what would be wrong on any table. */
export async function workOf({ goal, instruction, proposal }: TaskRequest, hasModel: boolean): Promise<Work> {
  if (proposal) return (agent, signal) => agent.execute(proposal, { signal });
  if ((goal === undefined) === (instruction === undefined)) {
    const example = '{ "goal": { "stack": ["a", "b"] } }';
    throw new InputError(`Give either a goal or an instruction, such as ${example}.`, { code: "invalid_usage" });
  }
  if (instruction === undefined) {
    const read = () => taskOf(typeof goal === "string" ? readYaml(goal, "goal") : sourceOf(goal, "goal"));
    const task = refusingAs("invalid_goal", read);
    return (agent, signal) => agent.run(task, { signal });
  }
  if (!hasModel) {
    throw new InputError("Only a language model can read an instruction, and afford has none. Give a goal.", {
      code: "model_unavailable",
    });
  }
  (await import("../../agent/language/understand.ts")).readInstruction(instruction);
  return (agent, signal) => agent.run({ instruction }, { signal });
}
