import { createHash } from "node:crypto";
import type { GoalSpec } from "../../../intents/goals/spec.ts";
import { type Rng, seeded, shuffled } from "../../../intents/random.ts";

/**
 * The kinds on which a block stays in the simulator, and those from which it falls. Only the generator and the control
 * with true affordances know this; the agent never does.
 */
const FLAT_TOPPED = ["book", "bottle", "can", "die", "eraser", "jar", "puck", "sponge", "spool"];
export const UNSTEADY = [
  "apple",
  "ball",
  "cone",
  "egg",
  "lemon",
  "log",
  "onion",
  "orange",
  "pear",
  "prism",
  "pyramid",
  "tomato",
  "wedge",
];

const hashOf = (kind: string): string => createHash("sha256").update(kind).digest("hex");

/** A third of a list, chosen by a hash so that nobody picked it. */
const thirdOf = (kinds: readonly string[]): string[] =>
  kinds.toSorted((a, b) => hashOf(a) < hashOf(b) ? -1 : 1).slice(0, Math.ceil(kinds.length / 3));

/** No prompt may be tuned on these kinds. */
export const SET_ASIDE: readonly string[] = [...thirdOf(FLAT_TOPPED), ...thirdOf(UNSTEADY)];

export type Kinds = "tuning" | "set aside";

export interface TaskObject {
  readonly id: string;
  readonly label: string;
  /** What it really is. */
  readonly shape: string;
  readonly restsOn?: string;
}

export interface ObjectsTask {
  readonly things: readonly TaskObject[];
  readonly goal: GoalSpec;
  /** A check of how high each thing's centre ended, in boxes above the table. It shares no code with the goal. */
  succeeded(levels: Readonly<Record<string, number>>): boolean;
}

/** Every thing has this box, so nothing but its label tells it from the others. In metres. */
export const SIDE = 0.045;

/** Draws so many flat-topped and unsteady things, in random order. */
function draw(rng: Rng, kinds: Kinds, flat: number, unsteady: number): TaskObject[] {
  const some = (pool: readonly string[], count: number) =>
    shuffled(rng, pool.filter((kind) => SET_ASIDE.includes(kind) === (kinds === "set aside"))).slice(0, count);
  const drawn = shuffled(rng, [...some(FLAT_TOPPED, flat), ...some(UNSTEADY, unsteady)]);
  return drawn.map((shape, i) => ({ id: `thing${i}`, label: shape, shape }));
}

const isTower = (levels: Readonly<Record<string, number>>): boolean =>
  Object.values(levels).toSorted((a, b) => a - b).every((level, i) => level === i);

const TASKS = {
  /** Put a block on anything that will hold it. One thing in four will. */
  "hold this": (rng: Rng, kinds: Kinds): ObjectsTask => {
    const others = draw(rng, kinds, 1, 3);
    return {
      things: [{ id: "load", label: "block", shape: "block" }, ...others],
      goal: { on: ["load", others.map(({ id }) => id)] },
      succeeded: ({ load }) => load === 1,
    };
  },
  /** A tower of three in any order. One of them can only be the top. */
  "tower": (rng: Rng, kinds: Kinds): ObjectsTask => {
    const things = [{ id: "block", label: "block", shape: "block" }, ...draw(rng, kinds, 1, 1)];
    return { things: shuffled(rng, things), goal: { stack: [things.map(({ id }) => id)] }, succeeded: isTower };
  },
  /** Four blocks, from a tower in one order to a tower in another. There is no choice, and much is in the way. */
  "restack": (rng: Rng): ObjectsTask => {
    const ids = ["a", "b", "c", "d"], wanted = ["d", ...shuffled(rng, ids.slice(0, 3))];
    const things = ids.map((id, i) => ({ id, label: "block", shape: "block", ...i > 0 && { restsOn: ids[i - 1]! } }));
    return { things, goal: { stack: wanted }, succeeded: (levels) => wanted.every((id, i) => levels[id] === i) };
  },
};

export type TaskName = keyof typeof TASKS;

export function taskOf(name: TaskName, kinds: Kinds, seed: number, round: number): ObjectsTask {
  return TASKS[name](seeded(seed, `${name}, ${kinds}, ${round}`), kinds);
}

/** The same task with its labels dealt out at random among its things. */
export function withShuffledLabels(task: ObjectsTask, seed: number): ObjectsTask {
  const mixed = task.things.filter(({ id }) => id !== "load");
  const labels = shuffled(seeded(seed, "labels"), mixed.map(({ label }) => label));
  return {
    ...task,
    things: task.things.map((thing) => ({ ...thing, label: labels[mixed.indexOf(thing)] ?? thing.label })),
  };
}
