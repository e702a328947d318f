import { z } from "zod";
import { emptyExperience } from "../../../agent/experience/experience.ts";
import type { Memory } from "../../../agent/options.ts";
import { sourceOf } from "../../../intents/input/parse.ts";
import { type Rng, seeded } from "../../../intents/random.ts";
import { loadScene } from "../../../sim/tabletop.ts";
import { sum } from "../../../telemetry/statistics.ts";
import { actOn } from "../../acting.ts";
import { type Case, combinations, defineSuite, type EpisodeContext, type RunSetup } from "../../suite.ts";
import { type Ablation, ABLATIONS, CONTROLS, methodOf } from "./methods.ts";
import { report } from "./report.ts";
import { type Kinds, type ObjectsTask, SIDE, type TaskName, taskOf, withShuffledLabels } from "./tasks.ts";

const settings = z.strictObject({
  ablation: z.boolean().default(false).describe("Run the ablations, on the tuning kinds, in place of the controls."),
  rounds: z.int().min(1).max(100).default(8).describe("How many tasks in a row a learning episode has."),
});

type Settings = z.infer<typeof settings>;

interface ObjectsCase extends Case {
  readonly factors: { readonly task: TaskName; readonly kinds: Kinds; readonly rounds: number };
}

/** How far apart the seeds of an episode's rounds lie, so that no two episodes set their tables alike. */
const SEEDS_A_ROUND = 1000;
const VARIANTS = { ...CONTROLS, ...ABLATIONS };

function cases({ settings: { ablation, rounds } }: RunSetup<Settings>): ObjectsCase[] {
  const across = (methods: readonly string[], tasks: readonly TaskName[], groups: readonly Kinds[], rounds = 1) =>
    combinations({ method: methods, task: tasks, kinds: groups }).map(({ method, task, kinds }) => ({
      name: `${task}, ${kinds} kinds${rounds > 1 ? ", learning" : ""}`,
      method,
      factors: { task, kinds, rounds },
      calls: VARIANTS[method]!.answers === "model" ? 5 : 0,
    }));
  if (ablation) {
    return across(["lifted", "no LLM", ...Object.keys(ABLATIONS)], ["hold this", "tower", "restack"], ["tuning"]);
  }
  return [
    ...across(Object.keys(CONTROLS), ["hold this", "tower"], ["tuning", "set aside"]),
    ...rounds > 1 ? across(["lifted", "no LLM"], ["hold this"], ["tuning"], rounds) : [],
  ];
}

async function attempt(
  task: ObjectsTask,
  variant: Ablation,
  memory: Memory,
  rng: Rng,
  context: EpisodeContext<unknown>,
) {
  const size = [SIDE, SIDE, SIDE];
  const objects = task.things.map(({ id, label, restsOn }) => ({ id, label, size, rests_on: restsOn }));
  const { scene } = loadScene(sourceOf({ objects }, "the task"), { seed: context.seed });
  const simulator = await context.simulator({
    ...scene,
    objects: scene.objects.map((object, i) => ({ ...object, shape: task.things[i]!.shape })),
  });
  const result = await actOn(simulator, { goal: task.goal }, {
    // The rounds of an episode go on drawing from one stream.
    method: (dependencies) => (context.planWith ?? methodOf(variant))({ ...dependencies, rng }),
    model: context.model,
    memory,
    unguarded: variant.unguarded,
    maxAttempts: 12,
    signal: context.signal,
  });
  const levels = simulator.truth().objects.map(({ id, pose }) => [id, Math.floor(pose.position[2] / SIDE)] as const);
  const failures = result.steps.filter(({ outcome }) => outcome !== "as intended").length;
  return { ...result, failures, succeeded: task.succeeded(Object.fromEntries(levels)) };
}

export default defineSuite<Settings, ObjectsCase>({
  name: "objects",
  summary: "Tasks with a choice among everyday objects whose boxes look alike and whose physics differs.",
  settings,
  seeds: 20,
  model: { usual: "recording" },
  cases,
  plansWith: "lifted",
  report,
  async run({ method, factors: { task: name, kinds, rounds } }, context) {
    const { seed } = context, variant = VARIANTS[method]!;
    const memory = { experience: emptyExperience(), replies: new Map() }, rng = seeded(seed, "search");
    const results = await Array.fromAsync({ length: rounds }, (_, round) => {
      const drawn = taskOf(name, kinds, seed, round);
      const task = variant.shuffledLabels ? withShuffledLabels(drawn, seed) : drawn;
      return attempt(task, variant, memory, rng, { ...context, seed: seed + SEEDS_A_ROUND * round });
    });
    const missed = results.find(({ status, succeeded }) => status !== "done" || !succeeded);
    const failures = results.map(({ failures }) => failures);
    return {
      status: missed ? "failed" : "done",
      reason: missed && (missed.reason ?? "the agent's goal held, and the true poses disagree"),
      steps: sum(results.map(({ steps }) => steps.length)),
      llmCalls: sum(results.map(({ llmCalls }) => llmCalls)),
      planningMs: sum(results.map(({ planningMs }) => planningMs)),
      metrics: { failedAttempts: sum(failures), refusals: sum(results.map(({ guardRefusals }) => guardRefusals)) },
      details: failures,
    };
  },
});
