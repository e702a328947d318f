import { planarDistance, type Point, pointAround, pointInArea, radiusOf, toBase } from "../../../intents/geometry.ts";
import type { GoalSpec } from "../../../intents/goals/spec.ts";
import { between, type Rng, seeded } from "../../../intents/random.ts";
import type { Id, Table } from "../../../intents/scene.ts";
import { sum } from "../../../telemetry/statistics.ts";
import { ChoreTable, disc, NoRoom, patch, type PlacedThing } from "./layout.ts";
import { BEYOND, BIG_BOX, BIN, BOWL, CRATE, draw, FRUIT, PLATE, RIMMED, ROLLING, type ThingKind } from "./things.ts";
import { SHELF, type SizedKind, SQUAT, STAND, STEADY, TRAY } from "./things.ts";

/** Where things are to end: anywhere `in` a container, side by side `on` a surface, on the table, or in a corner. */
export type ChoreTarget =
  | { readonly type: "in" | "on"; readonly id: Id }
  | { readonly type: "table" }
  | { readonly type: "corner"; readonly point: Point };

/** A table and a task, with what can be done of it. */
export interface Chore {
  readonly table: Table;
  readonly things: readonly PlacedThing[];
  readonly goal: GoalSpec;
  readonly destination: ChoreTarget;
  /** What the goal names, and the arm can bring there without lifting anything else. */
  readonly possible: readonly Id[];
  /** What the goal names, and no gripper can lift. */
  readonly beyond: readonly Id[];
}

type Recipe = (layout: ChoreTable, count: number, hasBeyond: boolean) => Omit<Chore, "table" | "things">;

const ANY = [...STEADY, ...FRUIT, ...RIMMED, ...RIMMED, ...ROLLING];
/** The shares of things that are set against another, and of chores that name something beyond the gripper. */
const TOUCHING_SHARE = 0.35, BEYOND_SHARE = 0.3;
/** The most of a destination's floor that is asked for, with the room that each thing needs around it. */
const AMPLE = 0.6;

const idsOf = (things: readonly PlacedThing[]): Id[] => things.map(({ id }) => id);
const whole = (rng: Rng, least: number, most: number): number => Math.floor(between(rng, least, most + 1));
const several = (rng: Rng, count: number, kinds: readonly ThingKind[]): SizedKind[] =>
  Array.from({ length: count }, () => draw(rng, kinds));

/** Things may lie close in a bin. On a surface the fingers and the hand need room between them. */
function needAmpleRoom(host: PlacedThing, type: "in" | "on", things: readonly SizedKind[]): void {
  const needs = things.map(({ size: [length, width] }) =>
    type === "in" ? (length + 0.015) * (width + 0.015) : (Math.max(length, 0.075) + 0.02) * (width + 0.07)
  );
  if (sum(needs) > AMPLE * host.size[0] * host.size[1] * (host.round ? Math.PI / 4 : 1)) throw new NoRoom();
}

function setOut(layout: ChoreTable, kind: SizedKind, graspable: boolean): PlacedThing {
  const { things, rng } = layout, loose = things.filter(({ host, size }) => !host && size[0] < 0.2);
  return layout.scatter(kind, { graspable, touching: rng() < TOUCHING_SHARE ? loose : [] });
}

/** Adds what no goal names until the table has `count` things. Half of the tables get a piece of furniture. */
function addBystanders(layout: ChoreTable, count: number): void {
  if (layout.things.length < count && layout.rng() < 0.5) layout.scatter(draw(layout.rng, [STAND]));
  while (layout.things.length < count) setOut(layout, draw(layout.rng, [...ANY, ...BEYOND]), false);
}

interface Sending {
  readonly to: ThingKind;
  readonly type: "in" | "on";
  readonly kinds: readonly ThingKind[];
  readonly most: number;
  /** Everything is sent, so there are no bystanders. */
  readonly all?: boolean;
}

/** What stays is set out first, and each thing that is sent can be grasped as it is added. So the reverse order works. */
function send({ to, type, kinds, most, all }: Sending): Recipe {
  return (layout, count, hasBeyond) => {
    const { rng } = layout, host = layout.destination(draw(rng, [to]));
    // A person would not stand in a bin what is much taller than it.
    const fitting = type === "in" ? kinds.filter(({ height }) => !height || height[1] <= 125) : kinds;
    const there = several(rng, whole(rng, 0, type === "in" ? 2 : 1), fitting).map((it) => layout.scatter(it, { host }));
    const beyond = several(rng, hasBeyond ? whole(rng, 1, 2) : 0, BEYOND).map((it) => setOut(layout, it, false));
    if (all && rng() < 0.5) layout.scatter(draw(rng, [STAND]));
    const sent = several(rng, all ? Math.min(count, most) - layout.things.length : whole(rng, 3, most), fitting);
    needAmpleRoom(host, type, [...there, ...sent]);

    const plate = !all && rng() < 0.4 ? layout.scatter(draw(rng, [PLATE])) : undefined;
    if (!all) addBystanders(layout, count - sent.length);
    const possible = sent.map((kind, index) =>
      plate && index === 0 ? layout.scatter(kind, { host: plate, graspable: true }) : setOut(layout, kind, true)
    );
    const named = all ? {} : idsOf([...possible, ...beyond]).toSorted();
    const goal: GoalSpec = type === "in" ? { inside: [named, host.id] } : { on: [named, host.id] };
    return { goal, destination: { type, id: host.id }, possible: idsOf(possible), beyond: idsOf(beyond) };
  };
}

const emptyBowl: Recipe = (layout, count) => {
  const { rng } = layout, bowl = layout.destination(draw(rng, [BOWL]));
  layout.reserve(patch([0.5, -Math.sign(bowl.pose.position[1]) * between(rng, 0, 0.15)], 0.26, 0.32));
  const fruit = several(rng, whole(rng, 2, 4), FRUIT);
  addBystanders(layout, count - fruit.length);
  const possible = idsOf(fruit.map((kind) => layout.scatter(kind, { host: bowl, graspable: true })));
  return { goal: { on: [{ in: bowl.id }, "table"] }, destination: { type: "table" }, possible, beyond: [] };
};

/** The box is too wide to lift. Its way is clear, and so is the room behind it on every side. */
const pushToCorner: Recipe = (layout, count) => {
  const { rng, table: { area } } = layout, isTop = rng() < 0.5, isLeft = rng() < 0.5;
  const point: Point = [(isTop ? area.max : area.min)[0], (isLeft ? area.max : area.min)[1]];
  const end: Point = [point[0] + (isTop ? -0.08 : 0.08), point[1] + (isLeft ? -0.08 : 0.08)];
  const start = pointInArea(area, 0.14, rng), way = planarDistance(start, end);
  if (way < 0.16 || way > 0.28 || Math.hypot(start[0], start[1]) < 0.48) throw new NoRoom();
  const box = layout.put(draw(rng, [BIG_BOX]), start, between(rng, -Math.PI, Math.PI));
  for (const share of [0, 0.5, 1]) {
    const centre: Point = [start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])];
    layout.reserve(disc(centre, radiusOf(box) + 0.08));
    layout.reserve(disc(centre, radiusOf(box) + 0.16), 0.04);
  }
  addBystanders(layout, count);
  const goal: GoalSpec = { place: [box.id, `${isTop ? "top" : "bottom"} ${isLeft ? "left" : "right"} corner`] };
  return { goal, destination: { type: "corner", point }, possible: [box.id], beyond: [] };
};

/** Four things stand two by two, with no room for a finger between them, and with room around them to be parted. */
const unpack: Recipe = (layout, count) => {
  const { rng } = layout, tray = layout.destination(draw(rng, [TRAY])), kind = draw(rng, SQUAT);
  needAmpleRoom(tray, "on", [kind, kind, kind, kind]);
  const angle = -Math.sign(tray.pose.position[1]) * between(rng, 0, 0.35);
  const { pose } = patch(pointAround([0, 0], between(rng, 0.49, 0.55), angle), 0, 0, between(rng, -Math.PI, Math.PI));
  const x = kind.size[0] / 2 + 0.001, y = kind.size[1] / 2 + 0.001;
  const possible = idsOf(
    ([[x, y], [x, -y], [-x, y], [-x, -y]] as const).map((at) => layout.put(kind, toBase(pose, at), pose.yaw)),
  );
  layout.reserve(disc(pose.position, 0.19));
  layout.reserve(disc(pose.position, 0.25), 0.04);
  addBystanders(layout, count);
  return { goal: { on: [possible, tray.id] }, destination: { type: "on", id: tray.id }, possible, beyond: [] };
};

const RECIPES = {
  bin: send({ to: BIN, type: "in", kinds: ANY, most: 6 }),
  shelf: send({ to: SHELF, type: "on", kinds: [...STEADY, ...RIMMED], most: 4 }),
  tray: send({ to: TRAY, type: "on", kinds: [...STEADY, ...RIMMED, ...FRUIT], most: 4 }),
  everything: send({ to: CRATE, type: "in", kinds: ANY, most: 13, all: true }),
  fruit: send({ to: BOWL, type: "in", kinds: FRUIT, most: 3 }),
  empty: emptyBowl,
  corner: pushToCorner,
  unpack,
} satisfies Record<string, Recipe>;

export type ChoreName = keyof typeof RECIPES;
export const CHORE_NAMES = Object.keys(RECIPES) as ChoreName[];

/** A table of 10 to 20 things with a chore of one kind. `stream` gives each arm tables of its own. */
export function choreOf(name: ChoreName, table: Table, seed: number, stream: string): Chore {
  const rng = seeded(seed, `chores ${stream}`), count = whole(rng, 10, 20), hasBeyond = rng() < BEYOND_SHARE;
  // The count and the share are drawn once, so that tables which are easy to set out do not become more common.
  for (let tries = 0;; tries++) {
    const layout = new ChoreTable(table, rng);
    try {
      const chore = RECIPES[name](layout, Math.max(10, count - Math.floor(tries / 200)), hasBeyond);
      if (layout.things.length <= 20) return { ...chore, table, things: layout.things };
    } catch (error) {
      if (!(error instanceof NoRoom)) throw error;
    }
  }
}

/** The chore as a scene file, which `run --scene` takes. */
export function sceneFileOf({ things, goal }: Pick<Chore, "things" | "goal">): { objects: object[]; goal: object } {
  const objects = things.map((
    { id, label, size, pose: { position: [x, y], yaw }, form = "solid", round, fixed, host },
  ) => ({
    ...{ id, label, size, at: [x, y], yaw, form },
    ...round !== undefined && { round },
    ...fixed && { fixed },
    ...host && { rests_on: host.id },
  }));
  return { objects, goal };
}
