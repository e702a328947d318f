/** Only a model that gets all of this right may write goals. Its replies are stored, so it is examined once. */
import { describeGoal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import { sourceOf } from "../../../intents/input/parse.ts";
import type { Scene, SceneObject } from "../../../intents/scene.ts";
import type { ModelClient } from "../../models/client.ts";
import { Declined, Misread } from "../errors.ts";
import { messagesToAsk } from "../prompt/prompt.ts";
import { writtenMeaningOf } from "./writing.ts";

/** They cost a small model on a CPU a second, where the rest would cost it a minute. */
const SUMS = [
  ["How many of -0.3, 0.12, -0.04, 0.2, -0.15 and -0.5 exceed -0.2? One digit.", "4"],
  ["C is on A, D is under B, and B is under A. Counting from the bottom, which number is A? One digit.", "3"],
] as const;

const TABLE = [
  ["red block", 0.4, 0.2],
  ["blue block", 0.6, -0.05],
  ["green block", 0.35, -0.25],
  ["cola can", 0.5, 0.05],
  ["soup can", 0.65, 0.25],
  ["bin", 0.6, -0.25],
] as const;

const SCENE: Scene = {
  time: 0,
  table: { height: 0, area: { min: [0.28, -0.35], max: [0.7, 0.35] } },
  objects: TABLE.map(([label, x, y]): SceneObject => ({
    id: label.split(" ")[0]!,
    label,
    form: label === "bin" ? "container" : "solid",
    size: label === "bin" ? [0.15, 0.15, 0.04] : [0.04, 0.04, 0.04],
    pose: { position: [x, y, 0.02], yaw: 0 },
    supports: [],
    sighting: "seen",
    seenAt: 0,
  })),
};

/** An instruction without a goal is to be declined. */
const TASKS = [
  ["Stack the blocks from right to left, so that the leftmost ends up on top.", { stack: ["green", "blue", "red"] }],
  ["throw out the can", undefined],
  ["um bin the red block, no wait, the block that's furthest from you", { inside: ["blue", "bin"] }],
  ["glue the red block to the blue one", undefined],
  ["The green block should be underneath the drink.", { on: ["cola", "green"] }],
] as const;

export async function passesExamination(llm: ModelClient, signal: AbortSignal): Promise<boolean> {
  for (const [sum, answer] of SUMS) {
    const request = { kind: "examination", messages: messagesToAsk(sum), maxTokens: 1 };
    if (await llm.ask({ request, read: ({ text }) => text.trim(), describe: String }, signal) !== answer) return false;
  }
  for (const [said, spec] of TASKS) {
    const got = await writtenMeaningOf(said, { scene: SCENE, llm, signal }, "examination").then(
      (meaning) => meaning.type === "goal" ? describeGoal(meaning.goal, SCENE) : "an answer",
      (error) => error instanceof Declined ? undefined : error instanceof Misread ? "a fault" : Promise.reject(error),
    );
    if (got !== (spec && describeGoal(readGoal(sourceOf(spec, "goal"), SCENE), SCENE))) return false;
  }
  return true;
}
