import { z } from "zod";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { bottomOf, isOver, planarDistance, topOf } from "../../intents/geometry.ts";
import type { GoalSpec } from "../../intents/goals/spec.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { readScene } from "../../intents/input/scene_file.ts";
import { between, type Rng, seeded, shuffled } from "../../intents/random.ts";
import { objectOf, type Scene, type SceneObject } from "../../intents/scene.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { type Columns, type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { groupsBy } from "../../telemetry/statistics.ts";
import { actOn, declinedOnInputError } from "../acting.ts";
import { errorsOf, type LookErrors } from "../counterparts.ts";
import { lookSections } from "../results/look_errors.ts";
import { amountOf, doneOf, type EpisodeGroup } from "../results/measures.ts";
import { defineSuite, type Episode } from "../suite.ts";

const COLOURS = ["red", "green", "blue", "yellow", "purple", "orange", "cyan"];
const BOWL = "white bowl";
/** A thing rests on what it is this near to, in metres. */
const RESTING = 0.003;

/** Each object's id is its label, which is also what a person would call it. */
interface BlockTask {
  /** The share of the blocks that start on another. */
  readonly stacked: number;
  readonly others?: readonly string[];
  goal(blocks: string[]): GoalSpec;
  holds(blocks: readonly SceneObject[], truth: Scene): boolean;
}

const TASKS: Record<string, BlockTask> = {
  tower: {
    stacked: 0.25,
    goal: (blocks) => ({ stack: blocks }),
    holds: (blocks) =>
      blocks.slice(1).every((block, i) =>
        Math.abs(bottomOf(block) - topOf(blocks[i]!)) < RESTING && isOver(blocks[i]!, block.pose.position)
      ),
  },
  unstack: {
    stacked: 0.8,
    goal: (blocks) => ({ on: [blocks, "table"] }),
    holds: (blocks, { table }) => blocks.every((block) => Math.abs(bottomOf(block) - table.height) < RESTING),
  },
  bowl: {
    stacked: 0.25,
    others: [BOWL],
    goal: (blocks) => ({ inside: [blocks.slice(0, 4), BOWL] }),
    holds(blocks, truth) {
      const bowl = objectOf(truth, BOWL);
      return blocks.slice(0, 4).every(({ pose: { position } }) =>
        planarDistance(position, bowl.pose.position) < bowl.size[0] / 2 && position[2] < topOf(bowl)
      );
    },
  },
};

/** Two to five blocks that the goal names, and up to two that it does not. Those that start stacked stand flush. */
function tableFor({ stacked, others = [] }: BlockTask, rng: Rng) {
  const count = Math.floor(between(rng, 2, 6)), extra = Math.floor(between(rng, 0, 3));
  const labels = shuffled(rng, COLOURS).slice(0, count + extra).map((colour) => `${colour} block`);
  let height = 0, yaw = 0;
  const blocks = labels.map((label, i) => {
    height = i > 0 && height < 4 && (rng() < stacked || (i === 1 && stacked > 0.5)) ? height + 1 : 0;
    if (height === 0 || rng() < 0.5) yaw = between(rng, -Math.PI, Math.PI);
    return { id: label, label, yaw, ...height > 0 && { rests_on: labels[i - 1] } };
  });
  return {
    objects: [...blocks, ...others.map((label) => ({ id: label, label }))],
    named: shuffled(rng, labels.slice(0, count)),
  };
}

const taskIn = ({ details }: Episode): string => (details as { task: string }).task;

function report(episodes: readonly Episode[]): Section[] {
  const count = (metric: string) => (group: EpisodeGroup) => group.filter(({ metrics }) => metrics[metric]).length;
  const columns: Columns<EpisodeGroup> = {
    "episodes": (group) => group.length,
    "right": doneOf,
    "false done": count("falseDone"),
    "with a collision": count("collisions"),
    "moves": amountOf("steps"),
  };
  const groups = [episodes as EpisodeGroup, ...groupsBy(episodes, taskIn)];
  const table = tabulate(groups, { task: (group) => group === episodes ? "all" : taskIn(group[0]), ...columns });
  const note = "The agent has only colour and depth images. Judged by the simulator's true poses. No LLM takes part.";
  return [{ title: "Block tasks", note, table }, ...lookSections(episodes)];
}

export default defineSuite({
  name: "camera",
  summary: "Towers, unstacking and bowls, with blocks that are known only from a depth camera's images.",
  settings: z.strictObject({ wrist: z.boolean().default(false) }),
  seeds: 100,
  report,

  plansWith: "lifted",
  cases: () => [{ name: "blocks", method: "lifted" }],

  async run(_, { seed, signal, planWith, settings: { wrist } }) {
    const [name, task] = Object.entries(TASKS)[seed % Object.keys(TASKS).length]!, arm = BUILTIN_ARM;
    const { objects, named } = tableFor(task, seeded(seed, "camera tasks"));
    const scene = readScene(sourceOf({ objects }, "the scene"), { table: arm.table, reach: loadArm(arm).reach, seed });
    await using simulator = await startSimulator({ scene, seed, camera: { rgbd: { wrist } } });

    let look: LookErrors | undefined;
    const { status, reason, steps, planningMs } = await actOn(simulator, (seen) => {
      look = errorsOf(seen, simulator.truth());
      return { goal: task.goal(named) };
    }, { signal, seed, method: planWith }).catch(declinedOnInputError);
    const truth = simulator.truth(), holds = task.holds(named.map((id) => objectOf(truth, id)), truth);
    const collisions = simulator.touches().filter(({ grasped }) => !grasped), falseDone = status === "done" && !holds;
    const fault = falseDone ? "the goal does not hold" : collisions[0] && `the arm touched ${collisions[0].what}`;
    return {
      ...fault ? { status: "failed", reason: fault } : { status, reason },
      steps: steps.length,
      llmCalls: 0,
      planningMs,
      metrics: { falseDone: Number(falseDone), collisions: collisions.length },
      details: { task: name, look, steps: steps.map(({ words, outcome }) => `${words}: ${outcome}`) },
    };
  },
});
