import { join } from "node:path";
import { z } from "zod";
import { planarDistance, type Vec3 } from "../intents/geometry.ts";
import { sourceOf } from "../intents/input/parse.ts";
import { loadScene, type Tabletop } from "../sim/tabletop.ts";
import type { Setup } from "./benchmark.ts";

/** The value of a scene file. */
export interface BenchmarkTask {
  readonly objects: readonly object[];
  readonly goal: object;
}

const COLOURS = ["red", "green", "blue", "yellow", "orange", "purple", "white"];

/** Seventy blocks of the usual 4 cm would not fit on the table. */
const SMALL = 0.025;
const TOWER_HEIGHT = 3;
const GROUP_SIZE = 7;
const BLOCKS_A_BOX = 18;
/** Beside the area that the blocks fill: one that stands close to a box's wall cannot be grasped. */
const BOX_PLACES = [[0.2, -0.5], [0.42, 0.5], [0.2, 0.5], [0.42, -0.5]];

function blocks(count: number, side?: number): { id: string }[] {
  return Array.from({ length: count }, (_, i) => ({
    id: `b${i}`,
    label: `${COLOURS[i % COLOURS.length]} block`,
    ...side && { size: [side, side, side] },
  }));
}

/** The ids of some objects, dealt into as few lists of at most `size` as hold them. */
function dealt(objects: readonly { id: string }[], size: number): string[][] {
  const lists = Math.ceil(objects.length / size);
  return [...Map.groupBy(objects.map(({ id }) => id), (_, i) => i % lists).values()];
}

/** One tower of blocks of the usual size. */
export function towerOf(count: number): BenchmarkTask {
  const objects = blocks(count);
  return { objects, goal: { stack: objects.map(({ id }) => id) } };
}

/** A tower stands if each block is this near to its place, in metres. */
export const STANDS = 0.01;

/** How far the worst block is from its place on the one before it. */
export function errorOfTower(tower: readonly Vec3[]): number {
  const side = 2 * tower[0]![2];
  return Math.max(
    ...tower.slice(1).map((upper, i) => Math.hypot(planarDistance(upper, tower[i]!), upper[2] - tower[i]![2] - side)),
  );
}

function towersOf(objects: readonly { id: string }[], height: number): BenchmarkTask {
  return { objects, goal: dealt(objects, height).map((stack) => ({ stack })) };
}

/** Goals that speak of every object on the table, for up to 70 objects. */
export const GOALS: Readonly<Record<string, (count: number) => BenchmarkTask>> = {
  stack: (count) => towersOf(blocks(count, SMALL), TOWER_HEIGHT),
  inside(count) {
    const boxes = BOX_PLACES.slice(0, Math.ceil(count / BLOCKS_A_BOX))
      .map((at, i) => ({ id: `box${i}`, label: "box", size: [0.2, 0.2, 0.04], at }));
    const objects = blocks(count - boxes.length, SMALL);
    const goal = dealt(objects, BLOCKS_A_BOX).map((ids, i) => ({ inside: [ids, boxes[i]!.id] }));
    return { objects: [...objects, ...boxes], goal };
  },
  together(count) {
    const objects = blocks(count, SMALL);
    return { objects, goal: dealt(objects, GROUP_SIZE).map((together) => ({ together })) };
  },
};

const WIDE_BLOCK = { id: "wide", label: "block", size: [0.09, 0.09, 0.03] };

/** Tasks on a full table that search finds long plans for, or none. */
export const HARD_TASKS: Readonly<Record<string, BenchmarkTask>> = {
  "towers of 5": towersOf(blocks(70, SMALL), 5),
  "towers of 10": towersOf(blocks(70, SMALL), 10),
  "one too wide to grasp": towersOf([...blocks(69, SMALL), WIDE_BLOCK], TOWER_HEIGHT),
  "all next to one": { objects: blocks(70, SMALL), goal: { near: [{ label: "block" }, "b0"] } },
};

export const setOut = (objects: readonly object[], seed: number): Tabletop =>
  loadScene(sourceOf({ objects }, "scene"), { seed });

/** Writes a task's scene file, and gives the flags that set it out. */
export function sceneFlags(task: Partial<BenchmarkTask>, { scratch, seed }: Setup): string[] {
  const path = join(scratch, "scene.yaml");
  Deno.writeTextFileSync(path, JSON.stringify(task));
  return ["--scene", path, "--seed", String(seed)];
}

const PLAIN = ["--model", "none", "--json"];

/** Commands that take a task, with no model and no questions. */
export const PLAN = ["plan", ...PLAIN], RUN = ["run", "--yes", ...PLAIN];

const endingSchema = z.object({ status: z.string(), steps: z.array(z.unknown()) });

export const endingOf = (output: string): z.infer<typeof endingSchema> => endingSchema.parse(JSON.parse(output));
