import { type Goal, isDone, missingObjects, remaining } from "../../../intents/goals/goal.ts";
import type { Layout } from "../../../intents/goals/layout/layout.ts";
import { Survey } from "../../../intents/goals/layout/progress.ts";
import { intendedScene, type Option } from "../../../intents/option.ts";
import { choose, type Rng } from "../../../intents/random.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import type { Belief } from "../../experience/beliefs.ts";
import type { Problem } from "../../search/mcts.ts";
import type { Knowledge } from "./context.ts";
import { isShunned, vetoOf } from "./filter.ts";
import { keyOf, sampleLayout } from "./layouts.ts";
import { guidedOptions } from "./policy.ts";

export interface State {
  readonly scene: Scene;
  /** What is left of the goal. */
  readonly goal: Goal;
  /** The layout being worked toward. Without one, the next move is to choose one. */
  readonly survey?: Survey;
  /** The objects that had settled in that layout and were moved to make room, the latest last. */
  readonly displaced?: readonly Id[];
  /** The chance that a doubted option is considered. */
  readonly epsilon: number;
  /** The worst band of risk among the steps so far. */
  readonly risk: number;
}

/** Choosing a layout is a move in the tree like any other, and is free. */
export type Move = Option | { readonly layout: Layout; readonly epsilon: number };

export const isOption = (move: Move): move is Option => "object" in move;

// Plans rank by doubted steps, then by their worst band of risk, then by moves.
const DOUBT_COST = 1_000_000;
const RISK_COST = 1_000;
const MOVE_COST = 1;

/** Among plans of one length, the one that piles up the least is the steadiest. */
const PILE_COST = 1 / 256;

/** Imagining a move takes about as long as trying one place for each so many objects of the scene. */
const OBJECTS_A_PLACE = 7;

/** `lifted` as a problem for search: options follow a sampled layout, and each is taken to bring about its intent. */
export function liftedProblem(knowledge: Knowledge, layouts: number, rng: Rng): Problem<State, Move> {
  function chooseLayout({ scene, goal }: State): Extract<Move, { layout: Layout }> | undefined {
    const epsilon = knowledge.drawEpsilon();
    const suits = (object: Id, support: Id) => {
      const belief = knowledge.belief(scene, { object, supports: [support] });
      return knowledge.permits(scene, object, support) && !isShunned(belief, epsilon, rng);
    };
    const stage = choose(rng, goal)?.[0] ?? [];
    const layout = missingObjects(stage, scene).length === 0 ? sampleLayout(stage, scene, suits, rng) : undefined;
    return layout && { layout, epsilon };
  }

  function guided({ epsilon, displaced = [] }: State, survey: Survey): Generator<Option> {
    return guidedOptions({ survey, knowledge, rng }, vetoOf(survey, knowledge, epsilon, rng), displaced);
  }

  return {
    options(state) {
      if (state.survey) return [...guided(state, state.survey)];
      const sampled = Array.from({ length: layouts }, () => chooseLayout(state) ?? []).flat();
      return [...new Map(sampled.map((move) => [`${move.epsilon} ${keyOf(move.layout)}`, move])).values()];
    },

    rollout: (state) => state.survey ? guided(state, state.survey).next().value : chooseLayout(state),

    step(state, move) {
      if (!isOption(move)) {
        const next = { ...state, survey: new Survey(state.scene, move.layout), epsilon: move.epsilon };
        return { next, reward: 0, done: false };
      }
      knowledge.spend(state.scene.objects.length / OBJECTS_A_PLACE);
      const belief = knowledge.belief(state.scene, move), next = stateAfter(state, move, belief);
      const cost = MOVE_COST + RISK_COST * (next.risk - state.risk) + (belief.doubted ? DOUBT_COST : 0) +
        (piles(state, move) ? PILE_COST : 0);
      return { next, reward: -cost, done: isDone(next.goal, next.scene) };
    },

    bound: ({ survey }) => -MOVE_COST * (survey?.movesLeft ?? 1),
  };
}

/** The layout is given up once it has come about, or a stage of the goal has been passed. */
function stateAfter(state: State, option: Option, belief: Belief): State {
  const scene = intendedScene(state.scene, option), goal = remaining(state.goal, scene);
  const next = { scene, goal, epsilon: state.epsilon, risk: Math.max(state.risk, belief.risk) };
  if (!state.survey || goal !== state.goal) return next;
  const survey = new Survey(scene, state.survey.layout), { displaced = [] } = state;
  if (survey.unsettled.length === 0) return next;
  return {
    ...next,
    survey,
    displaced: state.survey.isSettled(option.object) ? [...displaced, option.object] : displaced,
  };
}

/** Whether an object that is bound for a spot goes on top of what is already there. */
function piles({ survey }: State, { object, supports }: Option): boolean {
  const spots = survey?.layout.get(object)?.spots ?? [];
  return spots.length > 0 && supports.some((id) => spots.every(({ host }) => host !== id));
}
