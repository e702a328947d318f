/** A simulated device knows no message types, so it reads a goal by the template that the goal was made from. */
import { ANY_OBJECT, fillGoal, leavesOf, partsOf, PLACEHOLDER, valueAt } from "../../intents/input/goal_template.ts";
import type { SkillAction } from "../../intents/input/skills_file.ts";
import type { SkillCall } from "../../intents/lab_skills.ts";
import type { Scene, SceneObject } from "../../intents/scene.ts";
import { fits } from "./engine.ts";
import type { DeviceRules } from "./rules.ts";

/** A length in a goal may be off by this much, in metres, and still mean an object. */
const NEAR = 0.03;
/** A camera tells the heading of a round or square thing only up to its symmetry, so headings single out nothing. */
const HEADING = /(^|\.)(yaw|orientation)\b/;
const NUMBER = /-?\d+(?:\.\d+)?(?:e-?\d+)?/g;

type Device = DeviceRules<SkillAction>["devices"][number];

/** The call that a goal fits best, unless it fits none, or several alike. */
export function callIn(goal: unknown, { skill, needs }: Device, scene: Scene, frame: string): SkillCall | undefined {
  const leaves = leavesOf(skill.goal).map(([path, leaf]) => {
    const placeholders = typeof leaf === "string" ? [...leaf.matchAll(PLACEHOLDER)].map((it) => it[1]!) : [];
    return { leaf, sent: valueAt(goal, path), placeholders, names: placeholders.map((it) => partsOf(it)[0]) };
  }).filter(({ placeholders }) => !placeholders.some((it) => HEADING.test(it)));

  const errorOf = (chosen: ReadonlyMap<string, SceneObject>) =>
    sum(
      leaves.filter(({ names }) => names.every((name) => chosen.has(name))).map(({ leaf, sent }) =>
        mismatch(fillGoal({ leaf }, (name) => chosen.get(name) ?? ANY_OBJECT, frame).leaf, sent)
      ),
    );
  const fitsSoFar = (chosen: ReadonlyMap<string, SceneObject>) => errorOf(chosen) < Infinity;
  let choices = [new Map<string, SceneObject>()].filter(fitsSoFar);
  for (const name of skill.parameters) {
    // A device whose goal does not name an argument has only one thing that it could mean.
    const isTold = leaves.some(({ names }) => names.includes(name));
    const objects = scene.objects.filter((it) => isTold || fits(scene, it, { is: needs[name]?.is }));
    if (!isTold && objects.length > 1) return undefined;
    choices = choices.flatMap((chosen) => objects.map((it) => new Map(chosen).set(name, it))).filter(fitsSoFar);
    if (choices.length > scene.objects.length ** 2) return undefined;
  }
  const [best, next] = choices.toSorted((a, b) => errorOf(a) - errorOf(b));
  if (!best || (next && errorOf(next) === errorOf(best))) return undefined;
  return { skill: skill.name, arguments: Object.fromEntries([...best].map(([name, { id }]) => [name, id])) };
}

/** By how much the numbers in two values differ in all. It is infinite if one is not near, or if anything else differs. */
function mismatch(expected: unknown, sent: unknown): number {
  return sum(
    leavesOf(expected).map(([path, value]) => {
      const other = valueAt(sent, path);
      if (value === other || HEADING.test(path.join("."))) return 0;
      if (typeof value === "number" && typeof other === "number") {
        return Math.abs(value - other) <= NEAR ? Math.abs(value - other) : Infinity;
      }
      const isAlike = typeof value === "string" && typeof other === "string" &&
        value.replaceAll(NUMBER, "0") === other.replaceAll(NUMBER, "0");
      return isAlike ? mismatch(numbersIn(value), numbersIn(other)) : Infinity;
    }),
  );
}

const numbersIn = (text: string): number[] => text.match(NUMBER)?.map(Number) ?? [];

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
