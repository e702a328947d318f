import { join } from "node:path";
import { z } from "zod";
import { actOn } from "../eval/acting.ts";
import type { Scene } from "../intents/scene.ts";
import { STEP } from "../sim/physics/model.ts";
import { type Simulator, startSimulator } from "../sim/simulator.ts";
import { runStep } from "../system/install.ts";
import { atLeast, type Findings, median, type Setup, timed } from "./benchmark.ts";
import { pathOf } from "./command_line.ts";
import { errorOfTower, setOut, STANDS, towerOf } from "./tasks.ts";

const REPLAY = pathOf("./pybullet_replay.py");
const PYBULLET_MODES = ["defaults", "sleeping", "tuned"];
/**
 * An engine's rounds follow each other with no gap. In a long wait for another engine, V8 would shrink its heap and
 * drop compiled code, and the next round would time its recovery.
 */
const ROUNDS = 3;
const SCENES = 20;

const timingSchema = z.object({
  wall: z.number(),
  cpu: z.number(),
  ends: z.array(z.array(z.tuple([z.number(), z.number(), z.number()]).readonly())),
});
type Timing = z.infer<typeof timingSchema>;

/** Simulated pick-and-places a second: afford's whole stack, against PyBullet replaying the same motions. */
export default async function picks({ pybullet, seed, scratch }: Setup): Promise<Findings> {
  const scenes = Array.from({ length: SCENES }, (_, i) => setOut(towerOf(3 + i % 5).objects, seed + i).scene);
  await using simulator = await startSimulator({ scene: scenes[0]!, camera: { sparse: true } });
  const { picks, recording } = await record(simulator, scenes);
  await Deno.writeTextFile(join(scratch, "arm.urdf"), simulator.arm.urdf);
  await Deno.writeTextFile(join(scratch, "recording.json"), JSON.stringify(recording));

  const rateFor = async (engine: string, time: () => Promise<Timing>) =>
    rateOf(engine, await Array.fromAsync({ length: ROUNDS }, time), picks);
  const ours = await rateFor("afford, whole stack", () => timeStack(simulator, scenes));
  const theirs = pybullet === undefined ? [] : await Array.fromAsync(
    PYBULLET_MODES,
    (mode) => rateFor(`PyBullet, ${mode}`, () => timeReplay(pybullet, mode, scratch)),
  );
  const section = {
    title: "Simulated pick-and-places a second",
    note: `${picks} picks a round, in ${SCENES} towers of 3 to 7 blocks; the median of ${ROUNDS} rounds.`,
    table: {
      columns: ["engine", "a CPU second", "a wall second", "towers standing", "worst error (mm)"],
      rows: [ours, ...theirs].map((it) => [it.engine, it.perCpuSecond, it.perWallSecond, it.standing, it.worstMm]),
    },
  };
  if (theirs.length === 0) return { ...section, leftOut: "picks against PyBullet: --pybullet PYTHON" };
  const isAsSuccessful = theirs.every(({ standing }) => ours.standing >= standing);
  const measured = isAsSuccessful ? ours.perCpuSecond / Math.max(...theirs.map((rate) => rate.perCpuSecond)) : NaN;
  const figure = "picks a CPU second against the fastest PyBullet, with as many towers standing";
  return { ...section, targets: [atLeast(2, figure, measured)] };
}

/** Connects, plans, moves and verifies. Gives the number of picks. */
async function buildTower(simulator: Simulator, scene: Scene): Promise<number> {
  const goal = { stack: scene.objects.map(({ id }) => id) };
  const { steps } = await actOn(simulator, { goal }, { signal: new AbortController().signal });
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
  const { value: ends, ...cost } = await timed(() =>
    Array.fromAsync(scenes, async (scene) => {
      simulator.reset(scene);
      await buildTower(simulator, scene);
      return simulator.truth().objects.map(({ pose }) => pose.position);
    })
  );
  return { ...cost, ends };
}

async function timeReplay(python: string, mode: string, folder: string): Promise<Timing> {
  const files = ["arm.urdf", "recording.json", "result.json"].map((name) => join(folder, name));
  await runStep(python, [REPLAY, ...files, mode]);
  return timingSchema.parse(JSON.parse(await Deno.readTextFile(join(folder, "result.json"))));
}

/** The speed of the median round, the towers of the worst, and the furthest that a block of one is from its place. */
function rateOf(engine: string, rounds: readonly Timing[], picks: number) {
  const errors = rounds.map(({ ends }) => ends.map(errorOfTower).filter((error) => error < STANDS));
  return {
    engine,
    perCpuSecond: picks / median(rounds.map(({ cpu }) => cpu)),
    perWallSecond: picks / median(rounds.map(({ wall }) => wall)),
    standing: Math.min(...errors.map(({ length }) => length)),
    worstMm: 1000 * Math.max(0, ...errors.flat()),
  };
}
