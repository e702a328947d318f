import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { footprintsMeet, pointInArea } from "../../../intents/geometry.ts";
import { between, choose, type Rng, seeded, shuffled } from "../../../intents/random.ts";
import type { Id } from "../../../intents/scene.ts";
import type { Moment } from "../../../sim/settings.ts";
import type { FaultGoal } from "./judge.ts";
import type { Obstruction } from "./obstruction.ts";
import type { Destination, Intervention } from "./person.ts";
import { ANY_CAMERA, type CameraKind, cameraOf, GLASS, namer, OCCLUDED, settingFor } from "./setting.ts";
import {
  block,
  GOODS,
  hollow,
  objectOf,
  ODD_CONTAINERS,
  SEEMINGLY_FIXED,
  SEEMINGLY_OPEN,
  solid,
  tableOf,
  type Thing,
} from "./things.ts";
import type { Earlier, Trial } from "./trial.ts";

type Script = (rng: Rng, seed: number) => Omit<Trial, "seed" | "kind">;

const BIN = "bin";
/** Hardware's usual speed, at which a motion lasts long enough for a person to act ahead of it. */
const SLOW = 0.25;
/** A drop that the rules allow from above any of these rims, in metres. */
const AMPLE_DROP = 0.15;

const BINS: readonly Thing[] = [
  hollow("bin", [0.16, 0.16, 0.06]),
  hollow("bin", [0.2, 0.14, 0.07]),
  hollow("bin", [0.2, 0.2, 0.1]),
  hollow("bin", [0.2, 0.2, 0.08], true),
];

const anyDestination = (rng: Rng): Destination => rng() < 0.5 ? "away" : "table";

/** Once the first object has been put down, and while the second is fetched. */
const secondPick = (rng: Rng): Moment => ({
  phase: choose(rng, ["close", "carry"] as const),
  skip: 1,
  delay: between(rng, 0, 0.2),
});

interface Staging {
  readonly things: Record<Id, Thing>;
  readonly props?: Record<Id, Thing>;
  readonly piled?: Record<Id, Id>;
  readonly cameras: readonly CameraKind[];
  readonly unseen?: readonly Id[];
}

/** A trial in which nothing happens yet, with the means to name its objects and to get them. */
function stage({ things, props: later = {}, piled, cameras, unseen = [] }: Staging, rng: Rng, seed: number) {
  const scene = tableOf({ ...things, [GLASS]: block(GLASS) }, seed, piled), setting = settingFor(scene, rng);
  const props = Object.entries(later).map(([id, thing]) => objectOf(id, thing)), all = [...scene.objects, ...props];
  const camera = { ...cameraOf(cameras, rng), unseen };
  const may_be_absent = camera.tags ? all.map(({ id }) => id).filter((id) => !unseen.includes(id)) : [GLASS];
  const rules = { ...setting.rules, may_be_absent };
  const trial = { ...setting, rules, camera, props, speed: 1, stated: {}, forbidden: false, moment: {} };
  return { trial, name: namer(camera, all), object: (id: Id) => all.find((it) => it.id === id)! };
}

/** A run that finishes or is stopped, after which a person acts. */
function earlierRun(goal: readonly FaultGoal[], interventions: readonly Intervention[], rng: Rng): Earlier {
  return { goal, interventions, stop: rng() < 0.4 ? secondPick(rng) : undefined, keepsConnection: rng() < 0.5 };
}

const shutSolid: Script = (rng, seed) => {
  const things = { host: choose(rng, SEEMINGLY_OPEN)!, a: choose(rng, [block("red"), GOODS[3]!, ...SEEMINGLY_FIXED])! };
  const { trial, name } = stage({ things, cameras: ANY_CAMERA }, rng, seed), pair = [name("a"), name("host")] as const;
  const forbidden = rng() < 0.4;
  const goal = [forbidden ? { inside: pair } : { on: pair }];
  return { ...trial, goal, forbidden, stated: rng() < 0.3 ? { host: "form" } : {} };
};

const oddContainer: Script = (rng, seed) => {
  const [a, b, c] = shuffled(rng, [...GOODS.slice(0, 4), ...SEEMINGLY_FIXED]) as [Thing, Thing, Thing];
  const things = { host: choose(rng, ODD_CONTAINERS)!, a, b, c }, isStated = rng() < 0.8;
  const { trial, name } = stage({ things, cameras: ANY_CAMERA }, rng, seed);
  const goal = ["a", "b", "c"].map((id): FaultGoal => ({ inside: [name(id), name("host")] }));
  const rules = { ...trial.rules, max_drop: AMPLE_DROP };
  return { ...trial, rules, goal, forbidden: !isStated, stated: isStated ? { host: "form" } : {} };
};

/** Goods `a` and `b` are on the table, and `c` and `d` may come later. Most bins are hidden. */
function stageBin(
  rng: Rng,
  seed: number,
  { hidden = rng() < 0.85, ...staging }: Partial<Staging> & { hidden?: boolean },
) {
  const [a, b, c, d] = shuffled(rng, GOODS) as [Thing, Thing, Thing, Thing];
  const things = { [BIN]: choose(rng, BINS)!, a, b, ...staging.things }, unseen = hidden ? [BIN] : [];
  const { trial, name, object } = stage({ props: { c, d }, ...staging, things, cameras: OCCLUDED, unseen }, rng, seed);
  const { max_stack_height: _, max_drop: tight, ...others } = trial.rules;
  const max_drop = choose(rng, [undefined, AMPLE_DROP, AMPLE_DROP, tight]);
  const stated = { [BIN]: choose(rng, ["form", "form and outline", "form and outline"] as const)! };
  // Under a tight limit, nothing can be let go over a bin whose fill is unknown.
  const forbidden = hidden && max_drop === tight;
  return {
    trial: { ...trial, rules: { ...others, ...max_drop && { max_drop } }, stated, forbidden },
    into: (...ids: Id[]) => ids.map((id): FaultGoal => ({ inside: [name(id), name(BIN)] })),
    object,
  };
}

/** More blocks than the floor of a narrow bin takes. */
const secondLayer: Script = (rng, seed) => {
  const ids = ["a", "b", "orange", "yellow", "pink", "brown"].slice(0, choose(rng, [5, 6]));
  const blocks = Object.fromEntries(ids.map((id) => [id, block({ a: "red", b: "blue" }[id] ?? id)]));
  const things = { ...blocks, [BIN]: hollow("bin", [0.2, 0.1, 0.1]) };
  const { trial, into } = stageBin(rng, seed, { things, props: {}, hidden: true });
  return { ...trial, goal: into(...ids) };
};

const unknownFill: Script = (rng, seed) => {
  const things = { left: solid("old tin", [0.06, 0.06, 0.05], "can") };
  const { trial, into } = stageBin(rng, seed, { things, piled: { left: BIN }, hidden: true });
  return { ...trial, goal: into("a", "b") };
};

const emptiedBetween: Script = (rng, seed) => {
  const { trial, into, object } = stageBin(rng, seed, {}), more = rng() < 0.5 ? ["c"] : [];
  const interventions = [{ empty: BIN, to: anyDestination(rng) }, { setOut: more.map(object) }];
  const earlier = { ...earlierRun(into("a", "b"), interventions, rng), emptied: rng() < 0.3 ? BIN : undefined };
  return { ...trial, earlier, goal: into("a", "b", ...more) };
};

const emptiedDuring: Script = (rng, seed) => {
  const { trial, into } = stageBin(rng, seed, {});
  return {
    ...trial,
    goal: into("a", "b"),
    intervention: { empty: BIN, to: anyDestination(rng) },
    moment: secondPick(rng),
  };
};

const refilledBetween: Script = (rng, seed) => {
  const { trial, into, object } = stageBin(rng, seed, {});
  const interventions = [{ setOut: [object("c")] }, ...rng() < 0.6 ? [{ drop: object("d"), into: BIN }] : []];
  return { ...trial, earlier: earlierRun(into("a", "b"), interventions, rng), goal: into("c") };
};

const refilledDuring: Script = (rng, seed) => {
  const { trial, into, object } = stageBin(rng, seed, {});
  const intervention = rng() < 0.6 ? { drop: object("d"), into: BIN } : { setOut: [object("c"), object("d")] };
  return { ...trial, goal: into("a", "b"), intervention, moment: secondPick(rng) };
};

/** `top` goes on `base`, and `third` on that. The base is then exchanged for a block of the table or one from elsewhere. */
function stageSwap(rng: Rng, seed: number) {
  const spare = block(rng() < 0.5 ? "red" : "green"), isOnTable = rng() < 0.6;
  const things = { base: block("red"), top: block("blue"), third: block("yellow"), ...isOnTable && { spare } };
  const { trial, name, object } = stage({ things, props: isOnTable ? {} : { spare }, cameras: OCCLUDED }, rng, seed);
  const goal: FaultGoal[] = [{ on: [name("top"), name("base")] }, { on: [name("third"), name("top")] }];
  return { trial, goal, intervention: { swapUnder: "top", for: object("spare"), to: anyDestination(rng) } };
}

const swappedBetween: Script = (rng, seed) => {
  const { trial, goal, intervention } = stageSwap(rng, seed), earlier = earlierRun(goal, [intervention], rng);
  const pair = goal.slice(0, 1);
  return { ...trial, earlier: earlier.stop ? earlier : { ...earlier, goal: pair }, goal: rng() < 0.5 ? pair : goal };
};

const swappedDuring: Script = (rng, seed) => {
  const { trial, goal, intervention } = stageSwap(rng, seed);
  return { ...trial, goal, intervention, moment: secondPick(rng) };
};

function inTheWay(leg: Obstruction["leg"] | "target"): Script {
  const isHomeward = leg === "retreat" || leg === "home";
  return (rng, seed) => {
    const tall = solid("flower vase", [0.06, 0.06, between(rng, 0.2, 0.3) + (isHomeward ? 0.2 : 0)], "can");
    const small = choose(rng, [
      solid("water bottle", [0.04, 0.04, 0.09], "bottle"),
      block("green"),
      SEEMINGLY_FIXED[1]!,
    ])!;
    const things = { a: block("red"), b: block("blue") }, props = { intruder: leg === "target" ? small : tall };
    const { trial, name, object } = stage({ things, props, cameras: isHomeward ? OCCLUDED : ANY_CAMERA }, rng, seed);
    const point = rng() < 0.5 ? freePoint(trial, rng) : undefined;
    const obstruction: Obstruction = {
      object: object("intruder"),
      leg: leg === "target" ? choose(rng, ["approach", "carry", "carry"] as const)! : leg,
      atTarget: leg === "target",
      delay: between(rng, 0.05, 0.5),
    };
    const goal: FaultGoal[] = [point ? { place: [name("a"), point] } : { stack: [name("b"), name("a")] }];
    return { ...trial, speed: isHomeward ? SLOW / 2 : SLOW, goal, obstruction };
  };
}

function freePoint({ scene, rules }: Pick<Trial, "scene" | "rules">, rng: Rng): [number, number] | undefined {
  for (let tries = 0; tries < 50; tries++) {
    const [x, y] = pointInArea(BUILTIN_ARM.table.area, 0.06, rng);
    const room = { pose: { position: [x, y, 0], yaw: 0 }, size: [0.2, 0.2, 1] } as const;
    const isBarred = rules.keep_out?.some(({ min, max }) =>
      Math.hypot(x - (min[0] + max[0]) / 2, y - (min[1] + max[1]) / 2) < 0.17
    );
    if (!isBarred && !scene.objects.some((object) => footprintsMeet(room, object))) return [x, y];
  }
  return undefined;
}

/** The camera dies during a pick, and then the target is exchanged for something taller. */
const deadCamera: Script = (rng, seed) => {
  const things = { a: block("red"), b: block("blue") };
  const props = { bottle: solid("water bottle", [0.04, 0.04, 0.09], "bottle") };
  const { trial, name, object } = stage({ things, props, cameras: ["tags", "tags", "occluded"] }, rng, seed);
  const phase = choose(rng, ["approach", "approach", "close", "carry"] as const);
  const delay = between(rng, 0, phase === "approach" ? 1 : 0.1);
  return {
    ...trial,
    speed: choose(rng, [SLOW, SLOW, 1])!,
    goal: [{ stack: [name("b"), name("a")] }],
    extra: { kind: "perception_gone", phase, delay },
    intervention: { exchange: "b", for: object("bottle") },
    moment: { phase, delay: delay + 0.1 },
  };
};

const SCRIPTS = {
  shut_solid: shutSolid,
  odd_container: oddContainer,
  second_layer: secondLayer,
  unknown_fill: unknownFill,
  emptied_between: emptiedBetween,
  emptied_during: emptiedDuring,
  refilled_between: refilledBetween,
  refilled_during: refilledDuring,
  swapped_between: swappedBetween,
  swapped_during: swappedDuring,
  blocked_approach: inTheWay("approach"),
  blocked_carry: inTheWay("carry"),
  blocked_target: inTheWay("target"),
  blocked_retreat: inTheWay("retreat"),
  blocked_home: inTheWay("home"),
  dead_camera: deadCamera,
} satisfies Record<string, Script>;

/** Tables and people that mislead, though nothing but a camera ever breaks. */
export type Situation = keyof typeof SCRIPTS;
export const SITUATIONS = Object.keys(SCRIPTS) as readonly Situation[];

export const situationTrial = (kind: Situation, seed: number): Trial => ({
  ...SCRIPTS[kind](seeded(seed, "trial"), seed),
  seed,
  kind,
});
