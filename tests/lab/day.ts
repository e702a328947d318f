/**
 * The lab's day in the simulator, by the steps of docs/own_arm.md, judged by the simulator's true poses.
 *
 *     deno run -A tests/lab/day.ts ur5e.urdf [--tip tool0] [--seeds 20] [--first 0]
 */
import { parseArgs } from "node:util";
import { fileURLToPath } from "node:url";
import type { ArmSpec } from "../../arm/spec.ts";
import { messageOf } from "../../intents/errors.ts";
import { bottomOf, isOver, topOf } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { objectOf, type Scene } from "../../intents/scene.ts";
import { readYamlFile } from "../../launch/files.ts";
import { armOf } from "../../launch/simulator/chosen_arm.ts";
import { setOut } from "../../launch/simulator/tabletop.ts";
import { type Simulator, startSimulator } from "../../sim/simulator.ts";
import { Engineer } from "./engineer.ts";

const SCENE = fileURLToPath(new URL("../../examples/scenes/lab.yaml", import.meta.url));
const CAMERA = { tags: true, noise: 0.003, bias: 0.015, missed: 0.1, unseen: ["left_bin", "right_bin"] };
const GOAL = "[{ inside: [{ label: red }, left_bin] }, { inside: [{ label: blue }, right_bin] }]";

/** From the true poses alone, without the agent's own test of the goal. */
function unsorted(truth: Scene): string[] {
  return truth.objects.filter(({ form }) => form === "solid").filter((object) => {
    const bin = objectOf(truth, object.label.includes("red") ? "left_bin" : "right_bin");
    return !(isOver(bin, object.pose.position) && bottomOf(object) < topOf(bin));
  }).map(({ id }) => id);
}

async function spendDay(sim: Simulator, seed: number) {
  using engineer = new Engineer(sim, seeded(seed, "hand"));
  await engineer.must("init", sim.url);
  engineer.fillIn();
  const residual = /Camera:.*Residual (\S+ mm)/.exec(await engineer.must("calibrate"))?.[1];
  for (const bin of ["left bin", "right bin"]) await engineer.must("calibrate", "--fixture", bin);
  engineer.setOut();
  await engineer.must("doctor", "--model", "none");

  const touchedByHand = sim.touches().length;
  const flags = ["--robot", engineer.profile, "--model", "none", "--seed", String(seed), "--yes", "--json"];
  const { stdout, stderr } = await engineer.afford("run", "--goal", GOAL, ...flags);
  if (stdout === "") throw new Error(stderr);
  const { status, reason, steps } = JSON.parse(stdout), left = unsorted(sim.truth());
  const stray = sim.touches().slice(touchedByHand).filter(({ grasped }) => !grasped).map(({ what, from, until }) =>
    `${what} for ${(until - from).toFixed(2)} s`
  );
  return {
    done: status === "done" && left.length === 0,
    words: `${status}${reason ? ` (${reason})` : ""}, ${steps.length} moves, residual ${residual}, ` +
      `not in their bin: [${left}], touched without a grasp: [${stray}]`,
  };
}

async function tryDay(arm: ArmSpec, seed: number): Promise<boolean> {
  const { scene } = setOut(await readYamlFile(SCENE), { seed, arm });
  await using sim = await startSimulator({ scene, arm, seed, camera: CAMERA, ur: true, blocking: true });
  const { done, words } = await spendDay(sim, seed).catch((error) => ({ done: false, words: messageOf(error) }));
  console.log(`seed ${seed}: ${words}`);
  return done;
}

const { values: { tip, seeds, first }, positionals: [urdf] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    tip: { type: "string", default: "tool0" },
    seeds: { type: "string", default: "20" },
    first: { type: "string", default: "0" },
  },
});
if (urdf === undefined) throw new Error("Give the path of a UR5e's URDF.");
const arm = await armOf({ urdf, tip, gripper: "robotiq_2f_85" });
let done = 0;
for (let index = 0; index < Number(seeds); index++) done += Number(await tryDay(arm, Number(first) + index));
console.log(`${done} of ${seeds} seeds ended done, with every object in its bin.`);
Deno.exitCode = done >= 0.9 * Number(seeds) ? 0 : 1;
