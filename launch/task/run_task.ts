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
import { contractOf, EXIT_CODES, finish, resultOfError } from "./ending.ts";
import { pipedDialogue } from "./piped.ts";
import type { Dialogue } from "./repl.ts";
import { openSession, type SessionOptions } from "./session.ts";

type TaskCommand = Pick<SessionOptions, "flags" | "moves"> & { instruction?: string };

/** Carries out `run` or `plan`, and prints how it ended. */
export async function runTask({ flags, instruction, moves }: TaskCommand): Promise<void> {
  using stops = new StopSignals();
  const sceneFile = flags.scene === undefined ? undefined : await readYamlFile(flags.scene);
  const goalSource = instruction === undefined ? goalSourceOf(flags, sceneFile) : undefined;
  const goal = goalSource && taskOf(goalSource), task = instruction === undefined ? goal : { instruction };
  if (instruction !== undefined) await requireReadable(instruction, flags);

  let result: Result<StepInWords>, truth: Scene | undefined;
  try {
    const dialogue = task ? undefined : await dialogueOf(flags, moves, stops);
    const interactive = moves && hasTerminal();
    await using session = await openSession({ flags, moves, sceneFile, interactive, stops, inspect: goal?.ground });
    if (flags.events) session.agent.subscribe((await import("./event_lines.ts")).printEvent);
    if (!task) return await (await import("./repl.ts")).runRepl(session, dialogue!);
    result = await (moves ? session.agent.run(task) : session.agent.plan(task));
    truth = moves ? session.truth?.() : undefined;
  } catch (error) {
    result = resultOfError(error);
    // A piped conversation has already printed this stop.
    if (Deno.exitCode === EXIT_CODES.stopped) return;
  }
  const planned = !moves;
  finish(contractOf({ ...result, truth, seconds: performance.now() / 1000, planned }), { ...flags, planned });
}

function goalSourceOf({ goal }: TaskFlags, sceneFile: Source | undefined): Source | undefined {
  if (goal !== undefined) return refusingAs("invalid_goal", () => readYaml(goal, "--goal"));
  const source = sceneFile && child(sceneFile, "goal");
  return source?.value === undefined ? undefined : source;
}

/** Without a goal or an instruction, tasks must come in a conversation: at a terminal, or through a pipe. */
async function dialogueOf({ model, json }: TaskFlags, moves: boolean, stops: StopSignals): Promise<Dialogue> {
  const canTalk = moves && model !== "none";
  if (canTalk && hasTerminal() && !json) {
    const hear = (signal: AbortSignal) => askLine("> ", stops, { signal });
    return { hear, greet: say, reply: (words) => words.forEach((line) => say(line)) };
  }
  const piped = canTalk && !Deno.stdin.isTerminal() && await pipedDialogue(json ?? false, stops.signal);
  if (piped) return piped;
  const cure = 'Give an instruction, or --goal "stack: [a, b]", or a "goal" in the scene file.';
  throw new InputError(`There is no goal. ${cure}${moves && !canTalk ? " A conversation needs a model." : ""}`, {
    code: "invalid_usage",
  });
}

async function requireReadable(instruction: string, { goal, model }: TaskFlags): Promise<void> {
  if (goal !== undefined) throw new InputError("Give an instruction or --goal, not both.", { code: "invalid_usage" });
  if (model === "none") {
    throw new InputError("Only a language model can read an instruction. Name one, or use --goal.", {
      code: "model_unavailable",
    });
  }
  (await import("../../agent/language/instruction.ts")).readInstruction(instruction);
}
