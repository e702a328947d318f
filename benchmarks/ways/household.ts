/** Tables of household things at their real sizes, set out all around the arm so that seventy fit. */
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { sceneFileOf } from "../../eval/suites/chores/generator.ts";
import { ChoreTable, disc, NoRoom, patch, type PlacedThing, type Wish } from "../../eval/suites/chores/layout.ts";
import { BIG_BOX, CRATE, draw, FRUIT, ROLLING, SQUAT, STEADY } from "../../eval/suites/chores/things.ts";
import { pointAround, radiusOf } from "../../intents/geometry.ts";
import { between, seeded } from "../../intents/random.ts";
import { setOut } from "../tasks.ts";
import { type LookRequest, names, type PlanRequest } from "./request.ts";

const RING = { near: 0.33, far: 0.74, angle: 2.7 };
const KINDS = [...STEADY, ...FRUIT, ...ROLLING].filter(({ length, height = length }) =>
  Math.max(length[1], height[1]) <= 125
);
const THINGS_A_CRATE = 10;
const DRAWS = 20;

function onTable<T>(seed: number, recipe: (layout: ChoreTable) => T): T {
  for (const rng = seeded(seed, "household");;) {
    try {
      return recipe(new ChoreTable(BUILTIN_ARM.table, rng, RING));
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
    }
  }
}

/** On a full table there may be room for one kind and none for another. */
function addThing(layout: ChoreTable, wish?: Wish): PlacedThing {
  for (let draws = 1;; draws++) {
    try {
      return layout.scatter(draw(layout.rng, KINDS), wish);
    } catch (error) {
      if (!(error instanceof NoRoom) || draws === DRAWS) throw error;
    }
  }
}

function fill(layout: ChoreTable, count: number): void {
  while (layout.things.length < count) addThing(layout);
}

/** Two of every seven things go into crates. */
export const chore = (count: number, seed: number): PlanRequest =>
  onTable(seed, (layout) => {
    const { rng, things } = layout, sentCount = Math.round(2 * count / 7);
    const crates = [1.2, -1.2].slice(0, Math.ceil(sentCount / THINGS_A_CRATE)).map((angle) => {
      const crate = layout.put(draw(rng, [CRATE]), pointAround([0, 0], 0.5, angle), angle + Math.PI / 2);
      layout.reserve(patch(crate.pose.position, crate.size[0] + 0.06, crate.size[1] + 0.06, crate.pose.yaw));
      return crate;
    });
    fill(layout, count - sentCount);
    const sent = Array.from({ length: sentCount }, () => addThing(layout, { graspable: true }));
    const crateOf = (index: number) => crates[index % crates.length]!;
    const goal = sent.map(({ id }, i) => ({ inside: [id, crateOf(i).id] as const }));
    return {
      scene: sceneFileOf({ things, goal }),
      isRight: (steps) => sent.every((it, i) => steps.some((words) => names(words, it) && names(words, crateOf(i)))),
    };
  });

/** A parcel that is too wide to lift goes to a corner. Its way is clear. */
export const push = (count: number, seed: number): PlanRequest =>
  onTable(seed, (layout) => {
    const { rng, things, table: { area: { max } } } = layout, start = [0.52, between(rng, 0.02, 0.08)] as const;
    const parcel = layout.put(draw(rng, [BIG_BOX]), start, between(rng, -Math.PI, Math.PI));
    for (const centre of [start, [max[0] - 0.08, max[1] - 0.08]] as const) {
      layout.reserve(disc(centre, radiusOf(parcel) + 0.08));
      layout.reserve(disc(centre, radiusOf(parcel) + 0.16), 0.04);
    }
    fill(layout, count);
    return {
      scene: sceneFileOf({ things, goal: { place: [parcel.id, "top left corner"] } }),
      isRight: (steps) => steps.some((words) => words.startsWith("push") && names(words, parcel)),
    };
  });

const THINGS_IN_VIEW = 12;

/** A depth camera's view of some low things. One may hide another, or be taken for two. */
export function look(resolution: readonly [number, number], seed: number): LookRequest {
  const rng = seeded(seed, "household");
  const things = Array.from({ length: THINGS_IN_VIEW }, () => draw(rng, [...SQUAT, ...FRUIT]));
  const { scene } = setOut(things.map(({ label, size }) => ({ label, size })), seed);
  return {
    simulator: { scene, seed, camera: { rgbd: { resolution } } },
    isRight: (labels) => Math.abs(labels.length - things.length) <= 1,
  };
}
