import { dirname } from "node:path";
import { z } from "zod";
import { Agent } from "../../../agent/agent.ts";
import type { Emit } from "../../../agent/events.ts";
import { emptyExperience } from "../../../agent/experience/experience.ts";
import { EMPTY_PLAN } from "../../../agent/planner.ts";
import { InputError } from "../../../intents/errors.ts";
import { isReached, remaining } from "../../../intents/goals/goal.ts";
import { sourceOf } from "../../../intents/input/parse.ts";
import type { Option } from "../../../intents/option.ts";
import { seeded, shuffled } from "../../../intents/random.ts";
import { beneath } from "../../../intents/scene.ts";
import { stillRobot } from "../../../intents/still_robot.ts";
import { type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy } from "../../../telemetry/statistics.ts";
import type { ActingOptions } from "../../acting.ts";
import { amountOf, type EpisodeGroup, isDone, methodOf } from "../../results/measures.ts";
import { type Case, defineSuite, type Episode, type EpisodeContext, type EpisodeOutcome } from "../../suite.ts";
import { planFromOnePrompt } from "./one_prompt.ts";
import { type BlockMove, faultInReplay, type PddlProblem, towersOf } from "./pddl.ts";
import { goalOfProblem, type Instance, readInstances, sceneOf } from "./problem.ts";

type Test = (episode: Episode) => boolean;

/** How many pass, of the episodes to which a question applies. */
const tally = (applies: Test, passes: Test) => (group: EpisodeGroup) => {
  const asked = group.filter(applies);
  return asked.length === 0 ? undefined : `${asked.filter(passes).length} of ${asked.length}`;
};

const mayBeSolvable: Test = ({ factors }) => factors.optimum !== "none";
const hasOptimum: Test = ({ factors }) => typeof factors.optimum === "number";

function distinctQuestions(group: EpisodeGroup): number | undefined {
  return group[0].details === undefined ? undefined : new Set(group.flatMap(({ details }) => details)).size;
}

export function report(episodes: readonly Episode[]): Section[] {
  return [{
    title: "Blocksworld",
    note: "A plan counts only if it replays by the four PDDL operators. Optima come from each folder's index.json, " +
      "where there is one. Rules solve this domain: the model only confirms that blocks stack.",
    table: tabulate(groupsBy(episodes, ({ name, method }) => [dirname(name), method]), {
      "folder": ([{ name }]) => dirname(name),
      "method": methodOf,
      "solved": tally(mayBeSolvable, isDone),
      "optimally": tally(hasOptimum, (one) => isDone(one) && one.steps === one.factors.optimum),
      "reported unsolvable": tally((one) => !hasOptimum(one), ({ status }) => status === "impossible"),
      "with the arm": tally(({ metrics }) => metrics.executed === 1, isDone),
      "distinct questions": distinctQuestions,
      "planning ms": amountOf("planningMs"),
    }),
  }];
}

const settings = z.strictObject({
  execute: z.boolean().default(false).describe("Also carry out, with the arm, the problems that are up to seven high."),
  sample: z.int().positive().optional().describe("Run only so many of the problems, drawn with a fixed seed."),
});

type Settings = z.infer<typeof settings>;
type SuiteContext = EpisodeContext<Settings>;

const BASELINE = "one-prompt";
const HIGHEST_FOR_THE_ARM = 7;

const moveOf = ({ option }: { option: Option }): BlockMove => ({ block: option.object, onto: option.supports[0] });

type Ending = Pick<EpisodeOutcome, "status" | "reason" | "steps">;

/** Done only if the moves replay. */
function judged(problem: PddlProblem, moves: readonly BlockMove[]): Ending {
  const reason = faultInReplay(problem, moves);
  return { status: reason ? "failed" : "done", reason, steps: moves.length };
}

async function planned(problem: PddlProblem, context: SuiteContext): Promise<EpisodeOutcome> {
  const { model, seed, signal, planWith: method } = context, questions: string[] = [];
  const onEvent: Emit = (event) => event.type === "asking" && questions.push(event.question);
  const memory = { experience: emptyExperience(), replies: new Map() };
  const options = { model, method, seed, signal, onEvent, memory };
  const task = { ground: () => goalOfProblem(problem) }, started = performance.now();
  const proposal = await new Agent({ ...options, robot: stillRobot("Blocksworld", sceneOf(problem)) }).plan(task);
  const planningMs = performance.now() - started, { status, reason, plan = EMPTY_PLAN } = proposal;
  const outcomeOf = (ending: Ending) => ({ ...ending, planningMs, llmCalls: questions.length, details: questions });
  if (status !== "done") return outcomeOf({ status, reason, steps: 0 });

  const height = Math.max(
    ...towersOf(problem).map(({ length }) => length),
    ...plan.steps.map((step) => 1 + beneath(step.scene, step.option).length),
  );
  if (context.settings.execute && height <= HIGHEST_FOR_THE_ARM) {
    return { ...outcomeOf(await carryOut(problem, options, context)), metrics: { executed: 1 } };
  }
  return outcomeOf(judged(problem, plan.steps.map(moveOf)));
}

/** With the arm in the simulator, which is loaded only for this. */
async function carryOut(problem: PddlProblem, options: ActingOptions, context: SuiteContext): Promise<Ending> {
  const { loadScene } = await import("../../../sim/tabletop.ts");
  const { actOn } = await import("../../acting.ts");
  const { seed } = context, goal = goalOfProblem(problem);
  const objects = sceneOf(problem).objects.map(({ id, label, supports }) => ({ id, label, rests_on: supports[0] }));
  const simulator = await context.simulator(loadScene(sourceOf({ objects }, "the problem"), { seed }).scene);
  const { steps, reason } = await actOn(simulator, { ground: () => goal }, options);
  if (isReached(remaining(goal, simulator.truth()))) return judged(problem, steps.map(moveOf));
  return { status: "failed", reason: reason ?? "the true poses do not meet the goal", steps: steps.length };
}

async function baseline(problem: PddlProblem, { model, signal }: SuiteContext): Promise<EpisodeOutcome> {
  if (!model) throw new InputError(`The method ${BASELINE} needs a model: add --model NAME, or --model recording.`);
  const started = performance.now(), moves = await planFromOnePrompt(problem, model, signal);
  return { ...judged(problem, moves), llmCalls: 1, planningMs: performance.now() - started };
}

export default defineSuite<Settings, Case & Instance>({
  name: "blocksworld",
  summary: "PDDL Blocksworld problems as published, one option being two PDDL steps. Rules alone solve this domain.",
  settings,
  path: "a folder of PDDL problems",
  plansWith: "lifted",
  model: { usual: "recording" },
  async cases({ path, method = "lifted", settings: { sample } }) {
    const instances = await readInstances(path!);
    const drawn = new Set(shuffled(seeded(0, "sample"), instances).slice(0, sample));
    return instances.filter((instance) => drawn.has(instance)).flatMap((instance) =>
      ["lifted", ...method === "lifted" ? [] : [BASELINE]].map((method) => ({
        ...instance,
        method,
        factors: {
          blocks: instance.problem.blocks.length,
          optimum: instance.optimum === null ? "none" : instance.optimum ?? "unknown",
        },
      }))
    );
  },
  run: ({ method, problem }, context) => (method === BASELINE ? baseline : planned)(problem, context),
  report,
});
