/**
 * Simulated pick-and-places a second: afford's whole stack, against PyBullet replaying the same motions.
 *
 * Usage: deno run -A eval/benchmarks/picks.ts [PYTHON_WITH_PYBULLET]
 * @module
 */
import process from "node:process";
import { fileURLToPath } from "node:url";
import { z } from "zod";
import { Beliefs } from "../../agent/beliefs.ts";
import { liftedPlanner } from "../../agent/lifted/planner.ts";
import { planarDistance, type Vec3 } from "../../intents/geometry.ts";
import { readGoal } from "../../intents/goal_reader.ts";
import { sourceOf } from "../../intents/parse.ts";
import { seeded } from "../../intents/random.ts";
import type { Scene } from "../../intents/scene.ts";
import { runStep } from "../../launch/install.ts";
import { setOut } from "../../launch/tabletop.ts";
import { STEP } from "../../sim/physics/model.ts";
import { type Simulator, startSimulator } from "../../sim/simulator.ts";
import { actOn } from "../acting.ts";

const REPLAY = fileURLToPath(import.meta.resolve("./pybullet_replay.py"));
/** Each round times both sides, one after the other, so that a change of load falls on both. */
const ROUNDS = 3;
/** A tower stands if each block is this near to its place, in metres. */
const STANDS = 0.01;

const timingSchema = z.object({
  wall: z.number(),
  cpu: z.number(),
  ends: z.array(z.array(z.tuple([z.number(), z.number(), z.number()]).readonly())),
});
type Timing = z.infer<typeof timingSchema>;

export interface PickRate {
  readonly engine: string;
  /** Picks for each second of processor time, all threads included, in the median round. */
  readonly perCpuSecond: number;
  readonly perWallSecond: number;
  readonly towers: string;
  /** The furthest that a block of a standing tower is from its place, in millimetres. */
  readonly worstMm: number;
}

/** Builds towers of 3 to 7 blocks from random scenes. Without `python`, only afford is timed. */
export async function measurePicks({ python, count = 20 }: { python?: string | undefined; count?: number }) {
  const scenes = Array.from({ length: count }, (_, seed) => {
    const objects = Array.from({ length: 3 + seed % 5 }, (_, i) => ({ id: `b${i}`, label: "block" }));
    return setOut(sourceOf({ objects }, "scene"), { seed }).scene;
  });
  await using simulator = await startSimulator({ scene: scenes[0]! });
  const folder = await Deno.makeTempDir(), timings = new Map<string, Timing[]>();
  const keep = (engine: string, timing: Timing) => timings.set(engine, [...timings.get(engine) ?? [], timing]);
  try {
    const { picks, recording } = await record(simulator, scenes);
    const files = ["arm.urdf", "recording.json", "result.json"].map((name) => `${folder}/${name}`);
    await Deno.writeTextFile(files[0]!, simulator.arm.urdf);
    await Deno.writeTextFile(files[1]!, JSON.stringify(recording));
    for (let round = 0; round < ROUNDS; round++) {
      keep("afford, whole stack", await timeStack(simulator, scenes));
      for (const mode of python === undefined ? [] : ["awake", "asleep"]) {
        await runStep(python!, [REPLAY, ...files, mode]);
        keep(`PyBullet, blocks ${mode}`, timingSchema.parse(JSON.parse(await Deno.readTextFile(files[2]!))));
      }
    }
    return { picks, rates: [...timings].map(([engine, rounds]) => rateOf(engine, rounds, picks)) };
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Connects, plans, moves and verifies. Gives the number of picks. */
async function buildTower(simulator: Simulator, scene: Scene): Promise<number> {
  const goal = readGoal(sourceOf({ stack: scene.objects.map(({ id }) => id) }, "goal"), scene);
  const { steps } = await actOn(simulator, goal, {
    plannerFor: (guard) => liftedPlanner({ guard, beliefs: new Beliefs(), rng: seeded(0) }),
    signal: new AbortController().signal,
  });
  return steps.length;
}

/** What the servos are told at every step. This untimed pass also warms up the compiler. */
async function record(simulator: Simulator, scenes: readonly Scene[]) {
  const { arm, world } = simulator.cell, episodes = [];
  let picks = 0;
  for (const scene of scenes) {
    const steps: unknown[] = [];
    simulator.reset(scene);
    const blocks = world.bodies.map(({ object: { pose, size }, shape: { mass } }) => ({ ...pose, size, mass }));
    simulator.watch(() =>
      steps.push({
        positions: arm.joints.map(({ target }) => target.position),
        velocities: arm.joints.map(({ target }) => target.velocity),
        finger: world.gripper.target.position,
      })
    );
    picks += await buildTower(simulator, scene);
    episodes.push({ blocks, steps });
  }
  const joints = arm.joints.map(({ name }) => name);
  const fingers = world.rig.mjcf.joints.map(({ name }) => name).filter((name) => !joints.includes(name));
  return { picks, recording: { step: STEP, joints, fingers, gripForce: simulator.arm.gripper.effort, episodes } };
}

async function timeStack(simulator: Simulator, scenes: readonly Scene[]): Promise<Timing> {
  const started = performance.now(), before = process.cpuUsage(), ends = [];
  for (const scene of scenes) {
    simulator.reset(scene);
    await buildTower(simulator, scene);
    ends.push(simulator.truth().objects.map(({ pose }) => pose.position));
  }
  const { user, system } = process.cpuUsage(before);
  return { wall: (performance.now() - started) / 1000, cpu: (user + system) / 1e6, ends };
}

function rateOf(engine: string, rounds: readonly Timing[], picks: number): PickRate {
  const median = (key: "cpu" | "wall") => rounds.map((round) => round[key]).sort((a, b) => a - b)[(ROUNDS - 1) / 2]!;
  const errors = rounds[0]!.ends.map(errorOf), standing = errors.filter((error) => error < STANDS);
  return {
    engine,
    perCpuSecond: picks / median("cpu"),
    perWallSecond: picks / median("wall"),
    towers: `${standing.length} of ${errors.length}`,
    worstMm: 1000 * Math.max(0, ...standing),
  };
}

/** How far the worst block is from its place on the one before it. */
function errorOf(tower: readonly Vec3[]): number {
  const side = 2 * tower[0]![2];
  return Math.max(
    ...tower.slice(1).map((upper, i) => Math.hypot(planarDistance(upper, tower[i]!), upper[2] - tower[i]![2] - side)),
  );
}

if (import.meta.main) {
  const { picks, rates } = await measurePicks({ python: Deno.args[0] });
  const best = Math.max(...rates.slice(1).map(({ perCpuSecond }) => perCpuSecond));
  console.log(`${picks} picks a round`);
  console.table(rates.map((rate) => ({ ...rate, ...rounded(rate) })));
  if (best > 0) {
    console.log(`afford / the faster PyBullet, by processor time: ${(rates[0]!.perCpuSecond / best).toFixed(2)}`);
  }
}

function rounded({ perCpuSecond, perWallSecond, worstMm }: PickRate) {
  return Object.fromEntries(
    Object.entries({ perCpuSecond, perWallSecond, worstMm }).map(([key, value]) => [key, Number(value.toFixed(1))]),
  );
}
