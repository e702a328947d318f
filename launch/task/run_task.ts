import type { Result, StepInWords } from "../../agent/events.ts";
import { taskOf } from "../../agent/task.ts";
import { InputError, refusingAs } from "../../intents/errors.ts";
import { child, readYaml, type Source } from "../../intents/input/parse.ts";
import type { Scene } from "../../intents/scene.ts";
import { readYamlFile } from "../../system/files.ts";
import { StopSignals } from "../../system/signals.ts";
import { say } from "../../system/terminal.ts";
import type { TaskFlags } from "../flags.ts";
import { askLine, hasTerminal } from "../prompt.ts";
import { contractOf, finish, resultOfError } from "./ending.ts";
import { openSession, type SessionOptions } from "./session.ts";

type TaskCommand = Pick<SessionOptions, "flags" | "moves"> & { instruction?: string };

/** Carries out `run` or `plan`, and prints how it ended. */
export async function runTask({ flags, instruction, moves }: TaskCommand): Promise<void> {
  using stops = new StopSignals();
  const sceneFile = flags.scene === undefined ? undefined : await readYamlFile(flags.scene);
  const goalSource = instruction === undefined ? goalSourceOf(flags, sceneFile) : undefined;
  const goal = goalSource && taskOf(goalSource), task = instruction === undefined ? goal : { instruction };
  if (!goal) await requireWords(instruction, flags, moves);

  let result: Result<StepInWords>, truth: Scene | undefined;
  try {
    const interactive = moves && hasTerminal();
    await using session = await openSession({ flags, moves, sceneFile, interactive, stops, inspect: goal?.ground });
    if (!task) {
      const hear = () => askLine("> ", stops, { signal: session.ended });
      return await (await import("./repl.ts")).runRepl(session, { hear, say });
    }
    result = await (moves ? session.agent.run(task) : session.agent.plan(task));
    truth = moves ? session.truth?.() : undefined;
  } catch (error) {
    result = resultOfError(error);
  }
  const planned = !moves;
  finish(contractOf({ ...result, truth, seconds: performance.now() / 1000, planned }), { ...flags, planned });
}

function goalSourceOf({ goal }: TaskFlags, sceneFile: Source | undefined): Source | undefined {
  if (goal !== undefined) return refusingAs("invalid_goal", () => readYaml(goal, "--goal"));
  const source = sceneFile && child(sceneFile, "goal");
  return source?.value === undefined ? undefined : source;
}

/** Without a goal, the task must come in words: as an instruction, or in a conversation. */
async function requireWords(instruction: string | undefined, { goal, model, json }: TaskFlags, moves: boolean) {
  if (instruction === undefined && !(moves && hasTerminal() && !json && model !== "none")) {
    throw new InputError(
      'There is no goal. Give an instruction, or --goal "stack: [a, b]", or a "goal" in the scene file.',
      { code: "invalid_usage" },
    );
  }
  if (goal !== undefined) throw new InputError("Give an instruction or --goal, not both.", { code: "invalid_usage" });
  if (model === "none") {
    throw new InputError("Only a language model can read an instruction. Name one, or use --goal.", {
      code: "model_unavailable",
    });
  }
  if (instruction !== undefined) (await import("../../agent/language/understand.ts")).readInstruction(instruction);
}
