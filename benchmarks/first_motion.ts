import { ollamaClient } from "../agent/models/ollama/client.ts";
import { ollamaUrl } from "../agent/models/ollama/host.ts";
import { openModel } from "../agent/models/providers.ts";
import { atLeast, type Findings, type Setup, timed } from "./benchmark.ts";
import { startAfford } from "./command_line.ts";
import { sceneFlags } from "./tasks.ts";

const COLOURS = ["red", "green", "blue"];
const TASK = {
  objects: COLOURS.map((colour) => ({ id: colour, label: `${colour} block` })),
  goal: { together: COLOURS },
};
const INSTRUCTION = "bring the three blocks together";

/** Times `run` as a whole process until the arm sets off, with the model not loaded and no answer stored. */
async function coldStart(args: readonly string[], model: string, setup: Setup): Promise<[number, number]> {
  await ollamaClient(ollamaUrl()).generate({ model, prompt: "", keep_alive: 0 });
  const home = await Deno.makeTempDir({ dir: setup.scratch });
  await using run = startAfford(home, ["run", ...args, "--yes", "--model", model, ...sceneFlags(TASK, setup)]);
  let calls = 0;
  const { wall } = await timed(async () => {
    while (await run.says(/^Move 1:|^ +asking/) !== "Move 1:") calls++;
  });
  return [wall, calls];
}

export default async function firstMotion(setup: Setup): Promise<Findings> {
  const { model } = setup;
  if (model === undefined) return { leftOut: "lifted against partial: --model NAME" };
  await openModel(model);

  const fromWords = await coldStart([INSTRUCTION], model, setup);
  const fromGoal = await coldStart([], model, setup);
  const partial = await coldStart(["--method", "partial"], model, setup);
  const rows = Object.entries({ "lifted, instruction": fromWords, "lifted, goal": fromGoal, "partial, goal": partial });
  return {
    title: "To the first motion, cold",
    note: `Three blocks are to be brought together, by ${model}. \`partial\` reads no instruction, so it has the goal.`,
    table: {
      columns: ["method and task", "seconds", "LLM calls", "times sooner than partial"],
      rows: rows.map(([name, [seconds, calls]]) => [name, seconds, calls, partial[0] / seconds]),
    },
    targets: [atLeast(10, "instruction to first motion, times sooner than partial", partial[0] / fromWords[0])],
  };
}
