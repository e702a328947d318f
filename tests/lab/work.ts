/** A day's work in the simulator: `init`, `calibrate`, `doctor` and a run, as processes. */
import { fileURLToPath } from "node:url";
import type { ArmSpec } from "../../arm/spec.ts";
import { bottomOf, isOver, planarDistance, topOf } from "../../intents/geometry.ts";
import { type Source, sourceOf } from "../../intents/input/parse.ts";
import { seeded } from "../../intents/random.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { type SimulatorOptions, startSimulator } from "../../sim/simulator.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { readYamlFile } from "../../system/files.ts";
import { Engineer } from "./engineer.ts";

export interface Job {
  scene(): Source | Promise<Source>;
  /** The ids of bins that the camera does not see. */
  readonly fixtures: readonly string[];
  readonly goal: string;
  readonly isHardware: boolean;
  /** The share of seeds that must count. */
  readonly share: number;
  /** From the true poses alone, without the agent's own test of the goal. */
  misplaced(truth: Scene): string[];
}

export const SORTING: Job = {
  scene: () => readYamlFile(fileURLToPath(new URL("../../examples/scenes/lab.yaml", import.meta.url))),
  fixtures: ["left_bin", "right_bin"],
  goal: "[{ inside: [{ label: red }, left_bin] }, { inside: [{ label: blue }, right_bin] }]",
  isHardware: false,
  share: 0.9,
  misplaced: (truth) =>
    truth.objects.filter(({ form }) => form === "solid").filter((object) => {
      const bin = objectOf(truth, object.label.includes("red") ? "left_bin" : "right_bin");
      return !(isOver(bin, object.pose.position) && bottomOf(object) < topOf(bin));
    }).map(({ id }) => id),
};

/** From the bottom up. */
const STOREYS = ["red", "green", "blue"];

export const TOWER: Job = {
  // Two more than the tower needs, so that `calibrate` has five to touch.
  scene: () =>
    sourceOf({ objects: [...STOREYS, "yellow", "white"].map((id) => ({ id, label: `${id} block` })) }, "scene"),
  fixtures: [],
  goal: "[{ on: [green, red] }, { on: [blue, green] }]",
  isHardware: true,
  share: 0.95,
  misplaced: (truth) =>
    STOREYS.slice(1).filter((id, below) => {
      const [block, base] = [objectOf(truth, id), objectOf(truth, STOREYS[below]!)];
      return Math.abs(bottomOf(block) - topOf(base)) > 0.003 ||
        planarDistance(block.pose.position, base.pose.position) > base.size[0] / 2;
    }),
};

export async function spendDay(
  job: Job,
  cell: Omit<SimulatorOptions, "scene"> & { readonly arm: ArmSpec },
  seed: number,
): Promise<{ done: boolean; words: string }> {
  const { scene } = loadScene(await job.scene(), { seed, arm: cell.arm });
  const camera = { tags: true, noise: 0.003, bias: 0.015, missed: 0.1, unseen: job.fixtures };
  await using sim = await startSimulator({ ...cell, scene, seed, camera });
  using engineer = new Engineer(sim, seeded(seed, "hand"));
  await engineer.must("init", sim.url);
  engineer.fillIn();
  if (job.isHardware) engineer.edit((profile) => profile.set("hardware", true));
  const residual = /Camera:.*Residual (\S+ mm)/.exec(await engineer.must("calibrate"))?.[1];
  for (const id of job.fixtures) await engineer.must("calibrate", "--fixture", objectOf(scene, id).label);
  engineer.setOut();
  await engineer.must("doctor", "--model", "none");

  const touchedByHand = sim.touches().length;
  const flags = ["--robot", engineer.profile, "--model", "none", "--seed", String(seed), "--yes", "--json"];
  const { stdout, stderr } = await engineer.afford("run", "--goal", job.goal, ...flags);
  if (stdout === "") throw new Error(stderr);
  const { status, reason, steps = [] } = JSON.parse(stdout), left = job.misplaced(sim.truth());
  const stray = sim.touches().slice(touchedByHand).filter(({ grasped }) => !grasped).map(({ what, from, until }) =>
    `${what} for ${(until - from).toFixed(2)} s`
  );
  return {
    done: status === "done" && left.length === 0,
    words: `${status}${reason ? ` (${reason})` : ""}, ${steps.length} moves, residual ${residual}, ` +
      `out of place: [${left}], touched without a grasp: [${stray}]`,
  };
}
