import { colourWordOf } from "../../../intents/catalogue.ts";
import { InputError } from "../../../intents/errors.ts";
import { together } from "../../../intents/goals/conditions/together.ts";
import { type Goal, missingObjects } from "../../../intents/goals/goal.ts";
import type { Guard } from "../../../intents/guard.ts";
import type { Refusal } from "../../../intents/ports.ts";
import type { Rng } from "../../../intents/random.ts";
import { type Id, objectOf, type Scene } from "../../../intents/scene.ts";
import type { ModelClient } from "../../models/client.ts";
import { failed, lacking, type Planner, sketchOf } from "../../planner.ts";
import { search } from "../../search/mcts.ts";
import { blocksOf, type Frame, optionOf } from "./frame.ts";
import { affordancesOf, PAPER_SEARCH, type PaperMethod, paperProblem, ranked, rewardFor } from "./problem.ts";
import { languageModels, promptsSchema } from "./prompts.ts";

export interface PaperOptions {
  readonly llm: ModelClient | undefined;
  /** The user's own intents. These methods have no means to hold to them. */
  readonly sentences: readonly string[];
  readonly guard: Guard;
  readonly rng: Rng;
}

/** A search tries only a few options at the root, and the guard may refuse them all. */
const SEARCHES = 3;

/** One of the paper's methods for the act loop. It plans one move at a time: the best that the guard allows. */
export function paperPlanner(method: PaperMethod, { llm, sentences, guard, rng }: PaperOptions): Planner {
  if (!llm) {
    throw new InputError(`The method ${method} needs a language model. Name one, or use --method lifted.`, {
      code: "model_unavailable",
    });
  }
  if (sentences.length > 0) {
    throw new InputError(`The method ${method} cannot apply intents that are sentences. Use --method lifted.`);
  }
  return {
    async plan(scene, goal, signal) {
      const missing = missingObjects(goal.flat(2), scene);
      if (missing.length > 0) return lacking(scene, missing);
      const frame = frameOf(scene, gathered(method, goal, scene)), colours = [...frame.ids.keys()];
      const { min, max } = scene.table.area, span = (axis: 0 | 1) => Math.floor(100 * (max[axis] - min[axis]));
      const extent = { width: span(0), height: span(1) };
      const task = { extent, colours, nameable: colours, reward: rewardFor(colours.length) };
      const models = languageModels(llm, { prompts: promptsSchema.parse({}), extent, temperature: 0, rng });
      const affordances = affordancesOf(method, task, { models, m: PAPER_SEARCH.m, signal });
      const problem = paperProblem(task, affordances, { models, signal });

      const refusals: Refusal[] = [];
      for (let i = 0; i < SEARCHES; i++) {
        const result = await search(problem, blocksOf(scene, frame), { ...PAPER_SEARCH, rng, signal });
        const tree = sketchOf(result.root, (_, { colour, x, y }) => `${colour} to ${x}, ${y}`);
        const simulations = result.simulations.length;
        for (const option of ranked(result, rng).flatMap((move) => optionOf(scene, frame, move) ?? [])) {
          const refusal = guard.check(scene, option) ?? guard.reach.verify(scene, option);
          if (!refusal) return { steps: [{ scene, option }], simulations, tree, refusals };
          refusals.push(refusal);
        }
      }
      const why = refusals.at(-1)?.reason ?? "the model listed none that is on the table";
      return failed(`${SEARCHES} searches found no move that the guard allows: ${why}`, "guard_refused");
    },
  };
}

/** The objects of a goal that is one `together` and nothing else. */
function gathered(method: PaperMethod, goal: Goal, scene: Scene): readonly Id[] {
  const [condition, another] = goal.flat(2);
  if (condition && !another && condition.describe(scene) === together(condition.objects).describe(scene)) {
    return condition.objects;
  }
  throw new InputError(`The method ${method} serves only the goal "together: [a, b, ...]". Use --method lifted.`, {
    code: "invalid_goal",
  });
}

/** The objects go by their colours if those tell them apart, and otherwise by their ids. */
function frameOf(scene: Scene, ids: readonly Id[]): Frame {
  const byColour = new Map(ids.map((id) => [colourWordOf(objectOf(scene, id).label) ?? id, id]));
  return {
    origin: scene.table.area.min,
    ids: byColour.size === ids.length ? byColour : new Map(ids.map((id) => [id, id])),
  };
}
