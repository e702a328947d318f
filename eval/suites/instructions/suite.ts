import { z } from "zod";
import type { Status } from "../../../agent/events.ts";
import { type Turn, turnOf, understand } from "../../../agent/language/understand.ts";
import { ModelClient } from "../../../agent/models/client.ts";
import { describeGoal, type Goal } from "../../../intents/goals/goal.ts";
import { readGoal } from "../../../intents/goals/ground.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import { loadScene } from "../../../sim/tabletop.ts";
import { actOn } from "../../acting.ts";
import { defineSuite, type EpisodeContext, type EpisodeOutcome } from "../../suite.ts";
import { type InstructionCase, loadCases } from "./cases.ts";
import { faultsOf } from "./checks.ts";
import { report, verdictOf } from "./report.ts";

const settings = z.strictObject({
  part: z.enum(["all", "set-aside", "tuning"]).default("all"),
  /** Keeps the cases whose names begin so. */
  only: z.string().default(""),
});

/** One case on its way through the simulator. */
class Trial {
  readonly scenes;
  readonly said: string[] = [];
  status: Status = "done";
  reason: string | undefined;
  answer: string | undefined;
  planningMs = 0;
  modelSeconds = 0;

  constructor(readonly simulator: Simulator, readonly context: EpisodeContext<unknown>) {
    this.scenes = [simulator.truth()];
  }

  /** Plans with no LLM, so that what is measured is the understanding. */
  async reach(goal: Goal): Promise<void> {
    const { seed, signal, planWith } = this.context;
    this.said.push(describeGoal(goal, this.simulator.truth()));
    const result = await actOn(this.simulator, { ground: () => goal }, {
      signal,
      seed,
      method: planWith,
      onEvent: ({ type }) => type === "moved" && this.scenes.push(this.simulator.truth()),
    });
    ({ status: this.status, reason: this.reason } = result);
    this.planningMs += result.planningMs;
  }

  /** Returns how often the model was called. */
  async follow(instructions: readonly string[]): Promise<number> {
    const { model, signal } = this.context, history: Turn[] = [];
    const llm = new ModelClient(model!, {
      emit: (event) => {
        if (event.type !== "answered") return;
        this.said.push(event.answer);
        this.modelSeconds += event.reply.seconds;
      },
    });
    for (const instruction of instructions) {
      const scene = this.simulator.truth();
      const understanding = await understand(instruction, { scene, history, llm, signal });
      if (understanding.type === "goal") await this.reach(understanding.goal);
      else if (understanding.type === "answer") [this.status, this.answer] = ["answered", understanding.answer];
      else [this.status, this.reason] = ["declined", understanding.reason];
      if (this.status !== "done") break;
      history.push(turnOf(understanding, scene, this.simulator.truth()));
    }
    return llm.calls;
  }
}

async function run(
  one: InstructionCase & { method: string },
  context: EpisodeContext<z.infer<typeof settings>>,
): Promise<EpisodeOutcome> {
  const { scene } = loadScene(one.scene, { seed: context.seed });
  const trial = new Trial(await context.simulator(scene), context);
  let llmCalls = 0;
  if (one.method === "reference") await trial.reach(readGoal(one.goal!, scene));
  else llmCalls = await trial.follow(one.say);

  const { status, reason, answer, planningMs, said } = trial, faults = faultsOf(one.check, trial);
  const verdict = verdictOf(status, faults, one.check === "declined");
  return {
    status,
    reason,
    steps: trial.scenes.length - 1,
    llmCalls,
    planningMs,
    metrics: {
      right: Number(verdict === "right"),
      modelSeconds: llmCalls > 0 ? trial.modelSeconds / one.say.length : undefined,
    },
    details: { verdict, say: one.say, said, answer, faults },
  };
}

export default defineSuite({
  name: "instructions",
  summary: "Model-labelled instructions, carried out in the simulator and judged by the final poses.",
  settings,
  model: { usual: "recording", callTokens: [25, 22] },
  plansWith: "reference",
  cases({ settings: { part, only }, source }) {
    const chosen = loadCases().filter(({ name, setAside }) =>
      name.startsWith(only) && (part === "all" || setAside === (part === "set-aside"))
    );
    return chosen.flatMap((one) => {
      const factors = { kind: one.kind, part: one.setAside ? "set-aside" : "tuning" };
      return [
        ...one.goal ? [{ ...one, factors, method: "reference", calls: 0 }] : [],
        ...source.kind === "none" ? [] : [{ ...one, factors, method: "instruction", calls: one.say.length }],
      ];
    });
  },
  run,
  report,
});
