import { type Goal, isDone, missingObjects, remaining, type Subgoal } from "../../../intents/goals/goal.ts";
import { LayoutBuilder } from "../../../intents/goals/layout/builder.ts";
import type { Layout } from "../../../intents/goals/layout/layout.ts";
import { GoalProgress } from "../../../intents/goals/layout/progress.ts";
import { awayFromNow } from "../../../intents/goals/placement/table.ts";
import type { Guard } from "../../../intents/guard.ts";
import type { Option } from "../../../intents/option.ts";
import { choose, type Rng } from "../../../intents/random.ts";
import { type Id, objectOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import type { Problem } from "../../search/mcts.ts";
import { skillOf } from "../../skills/mod.ts";
import type { PlanningContext } from "./context.ts";
import { isShunned } from "./filter.ts";
import { guidedOptions } from "./policy.ts";

export interface LiftedState {
  readonly scene: Scene;
  /** What is left of the goal. */
  readonly goal: Goal;
  /** The layout being worked toward. Without one, the next move is to choose one. */
  readonly progress?: GoalProgress;
  /** The objects that had settled in that layout and were moved to make room, the latest last. */
  readonly displaced?: readonly Id[];
  /** The chance that a doubted option is considered. */
  readonly epsilon: number;
  /** The worst band of risk among the steps so far. */
  readonly risk: number;
}

/** Choosing a layout is a move in the tree like any other, and is free. */
export type LiftedMove = Option | { readonly layout: Layout; readonly epsilon: number };

export const isOption = (move: LiftedMove): move is Option => "object" in move;

// Plans rank by doubted steps, then by their worst band of risk, then by moves.
const DOUBT_COST = 1_000_000;
const RISK_COST = 1_000;
const MOVE_COST = 1;

/** A push is less sure than a pick, so it must save more moves than this. */
const LAST_RESORT_COST = 3;

/** Among plans of one length, the one that piles up the least is the steadiest. */
const PILE_COST = 1 / 256;

/** Imagining a move takes about as long as trying one place for each so many objects of the scene. */
const OBJECTS_A_PLACE = 7;

/** `lifted` as a problem for search: options follow a sampled layout, and each is taken to bring about its intent. */
export function liftedProblem(planning: PlanningContext, layouts: number, rng: Rng): Problem<LiftedState, LiftedMove> {
  function chooseLayout({ scene, goal }: LiftedState): Extract<LiftedMove, { layout: Layout }> | undefined {
    const epsilon = planning.drawEpsilon();
    const suits = (object: Id, support: Id) => {
      const belief = planning.belief(scene, { object, supports: [support] });
      return permits(planning.guard, scene, objectOf(scene, object), support) && !isShunned(belief, epsilon, rng);
    };
    const subgoal = choose(rng, goal)?.[0] ?? [];
    const layout = missingObjects(subgoal, scene).length === 0 ? sampleLayout(subgoal, scene, suits, rng) : undefined;
    return layout && { layout, epsilon };
  }

  function guided({ epsilon, displaced = [] }: LiftedState, progress: GoalProgress): Generator<Option> {
    return guidedOptions({ progress, planning, rng }, epsilon, displaced);
  }

  return {
    options(state) {
      if (state.progress) return [...guided(state, state.progress)];
      const sampled = Array.from({ length: layouts }, () => chooseLayout(state) ?? []).flat();
      return [...new Map(sampled.map((move) => [`${move.epsilon} ${keyOf(move.layout)}`, move])).values()];
    },

    rollout: (state) => state.progress ? guided(state, state.progress).next().value : chooseLayout(state),

    step(state, move) {
      if (!isOption(move)) {
        const next = { ...state, progress: new GoalProgress(state.scene, move.layout), epsilon: move.epsilon };
        return { next, reward: 0, done: false };
      }
      planning.spend(state.scene.objects.length / OBJECTS_A_PLACE);
      const belief = planning.belief(state.scene, move), next = stateAfter(state, move, belief, planning);
      const cost = MOVE_COST + RISK_COST * (next.risk - state.risk) + (belief.doubted ? DOUBT_COST : 0) +
        (piles(state, move) ? PILE_COST : 0) + (skillOf(planning.skills, move).lastResort ? LAST_RESORT_COST : 0);
      return { next, reward: -cost, done: isDone(next.goal, next.scene) };
    },

    bound: ({ progress }) => -MOVE_COST * (progress?.movesLeft ?? 1),
  };
}

/** Whether one object is on or in another already, or the rules let it be moved there. */
const permits = (guard: Guard, scene: Scene, object: SceneObject, support: Id): boolean =>
  object.supports.includes(support) ||
  (!guard.forbidsMoving(scene, object) && !guard.forbidsLoading(scene, objectOf(scene, support)));

/** The layout is given up once it has come about, or a subgoal of the goal has been passed. */
function stateAfter(state: LiftedState, option: Option, belief: Belief, { skills }: PlanningContext): LiftedState {
  const scene = skillOf(skills, option).intent(state.scene, option), goal = remaining(state.goal, scene);
  const next = { scene, goal, epsilon: state.epsilon, risk: Math.max(state.risk, belief.risk) };
  if (!state.progress || goal !== state.goal) return next;
  const progress = new GoalProgress(scene, state.progress.layout), { displaced = [] } = state;
  if (progress.unsettled.length === 0) return next;
  const wasSettled = state.progress.isSettled(option.object);
  return { ...next, progress, displaced: wasSettled ? [...displaced, option.object] : displaced };
}

/** Whether an object that is bound for a region goes on top of what is already there. */
function piles({ progress }: LiftedState, { object, supports }: Option): boolean {
  const regions = progress?.layout.get(object)?.regions ?? [];
  return regions.length > 0 && supports.some((id) => regions.every(({ host }) => host !== id));
}

/** How often a tower that may stand anywhere is laid out away from where its bottom is now, which may be hemmed in. */
const RELOCATION = 0.15;

/** One way to satisfy a subgoal, unless the choices made turn out to conflict. */
function sampleLayout(subgoal: Subgoal, scene: Scene, suits: LayoutBuilder["suits"], rng: Rng): Layout | undefined {
  const layoutOf = (conditions: Subgoal) => layOut(conditions, new LayoutBuilder(scene, rng, suits), rng);
  // A condition can fit its choices only to those before it, so the other order may do better.
  return layoutOf(subgoal) ?? (subgoal.length > 1 ? layoutOf(subgoal.toReversed()) : undefined);
}

function layOut(conditions: Subgoal, builder: LayoutBuilder, rng: Rng): Layout | undefined {
  for (const condition of conditions) condition.layOut(builder);
  const layout = builder.finish();
  if (!layout || rng() >= RELOCATION) return layout;

  const bottoms = [...layout.values()].flatMap(({ supports }) => supports)
    .filter((id) => !layout.has(id) && !objectOf(builder.scene, id).fixed);
  const bottom = builder.choose(bottoms);
  if (bottom === undefined) return layout;
  builder.confine(bottom, awayFromNow(objectOf(builder.scene, bottom)));
  return builder.finish();
}

/** Equal for layouts that ask the same. */
function keyOf(layout: Layout): string {
  const keys = [...layout].map(([id, { supports, regions }]) => `${id}:${supports}:${regions.map(({ key }) => key)}`);
  return keys.sort().join("\n");
}
