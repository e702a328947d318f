import type { Plan, Step } from "../../agent/planner.ts";
import { add, fromPose, scale, translation } from "../../arm/kinematics/transform.ts";
import { describeOption, intendedScene } from "../../intents/option.ts";
import { type Id, objectOf, type Scene } from "../../intents/scene.ts";
import { paintOf } from "../appearance.ts";
import { type Colour, colour, cylinder, type Figure, outline, text } from "./shapes.ts";
import { body } from "./table.ts";

/** A goal, and how it was put to the user. */
export interface StatedGoal {
  readonly objects: readonly Id[];
  readonly words: string;
}

const DOUBT = colour("#ffb224");
const REFUSED = colour("#8c9096", 0.6);

/** The goal's words above the table, and an outline where a plan leaves each of the goal's objects that it moves. */
export function goalFigures({ objects, words }: StatedGoal, scene: Scene, steps: readonly Step[]): Figure[] {
  const { height, area: { max } } = scene.table, last = steps.at(-1);
  const moved = new Set(objects).intersection(new Set(steps.flatMap(({ option }) => option.call ? [] : option.object)));
  const ends = last ? intendedScene(last.scene, last.option).objects.filter(({ id }) => moved.has(id)) : [];
  // Wrapped at 32 characters.
  const lines = `Goal: ${words}`.replaceAll(/(.{1,32})(?: |$)/g, "$1\n").trimEnd();
  return [
    { id: "words", drawings: [text([max[0], max[1], height + 0.42], lines)] },
    ...ends.map((object) => ({
      id: `goal of ${object.id}`,
      drawings: [outline(fromPose(object.pose), scale(object.size, 1.04), colour(paintOf(object)))],
    })),
  ];
}

/** Each step's object where the step is predicted to leave it, numbered if there are several. */
export function ghostFigures(steps: readonly Step[]): Figure[] {
  return steps.map(({ scene, option, words, doubted }, index) => {
    const object = objectOf(scene, option.object), { pose } = option;
    const caption = [
      ...steps.length > 1 ? [index + 1] : [],
      ...option.call ? [option.call.skill] : [],
      ...doubted ? ["doubted"] : [],
    ].join(" ");
    const beside = add(pose.position, [0, -object.size[1], 0]);
    return {
      id: `step ${index + 1}`,
      facts: { step: words },
      drawings: [
        ...option.call ? [] : body(object, fromPose(pose), colour(paintOf(object), 0.35)),
        ...caption ? [text(beside, caption, doubted ? DOUBT : undefined)] : [],
      ],
    };
  });
}

/** A disc at each place that search weighed for the first step: green if afforded, through to red, grey if refused. */
export function candidateFigures({ candidates = [], steps: [first] }: Plan): Figure[] {
  if (!first) return [];
  return candidates.map(({ option, affordance, refused }, index) => {
    const { size } = objectOf(first.scene, option.object);
    // Discs of different objects may share a place, and would flicker at one height.
    const at = add(option.pose.position, [0, 0, 0.002 + index * 1e-5 - size[2] / 2]);
    return {
      id: `candidate ${index + 1}`,
      facts: { option: describeOption(first.scene, option), affordance: refused ? "refused" : affordance.toFixed(2) },
      drawings: [cylinder(translation(at), [0.028, 0.028, 0.002], refused ? REFUSED : colourOfAffordance(affordance))],
    };
  });
}

function colourOfAffordance(affordance: number): Colour {
  return { r: Math.min(0.9, 0.15 + 1.5 * (1 - affordance)), g: Math.min(0.8, 0.2 + 1.2 * affordance), b: 0.3, a: 1 };
}
