/**
 * A program on the library, with the flags of the command line. On a line of input it plans for that goal, or looks if
 * the line is empty, and prints what it got.
 * @module
 */
import process from "node:process";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { Agent, connectProfile, openModel, simulate } from "../../mod.ts";

const text = { type: "string" } as const;
const { values } = parseArgs({ options: { robot: text, scene: text, skills: text, model: text, seed: text } });
const read = (path: string | undefined) => path && JSON.parse(Deno.readTextFileSync(path)),
  seed = Number(values.seed ?? 0);

const robot = values.robot
  ? await connectProfile(values.robot)
  : (await simulate(read(values.scene), { seed, skills: read(values.skills) })).robot;
const model = values.model === "none" ? undefined : await openModel(values.model!, { textOnly: true });
const agent = new Agent({ robot, model, seed });
console.log("ready");
for await (const goal of createInterface({ input: process.stdin })) {
  const { steps, objects }: { steps?: readonly object[]; objects?: readonly object[] } = goal
    ? await agent.plan({ goal: JSON.parse(goal) })
    : await agent.observe();
  console.log(JSON.stringify({ steps, objects }, ["steps", "words", "objects", "label"]));
}
