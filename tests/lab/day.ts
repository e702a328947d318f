/**
 * The lab's day in the simulator, by the steps of docs/own_arm.md, judged by the simulator's true poses.
 * With `--driver`, the arm is under that maker's stock driver, is taken for hardware, and builds a tower.
 *
 *     deno run -A tests/lab/day.ts ur5e.urdf [--tip tool0] [--seeds 20] [--first 0]
 *     deno run -A tests/lab/day.ts fr3.urdf --driver franka [--humble] [--speed 1]
 */
import { parseArgs } from "node:util";
import { messageOf } from "../../intents/errors.ts";
import { drivenArmOf } from "../../sim/chosen_arm.ts";
import { VENDOR_NAMES } from "../../sim/settings.ts";
import { SORTING, spendDay, TOWER } from "./work.ts";

const { values, positionals: [urdf] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: {
    driver: { type: "string" },
    humble: { type: "boolean" },
    speed: { type: "string" },
    tip: { type: "string" },
    seeds: { type: "string", default: "20" },
    first: { type: "string", default: "0" },
  },
});
const { tip, humble } = values, seeds = Number(values.seeds), driver = VENDOR_NAMES.find((it) => it === values.driver);
if (urdf === undefined) throw new Error("Give the path of the arm's URDF.");
if (driver !== values.driver) throw new Error(`--driver is one of ${VENDOR_NAMES.join(", ")}.`);

const job = driver ? TOWER : SORTING, speed = values.speed === undefined ? "max" as const : Number(values.speed);
const cell = driver
  ? { ...await drivenArmOf({ urdf, driver, ...tip && { tip } }), driver, blocking: humble, speed }
  : { ...await drivenArmOf({ urdf, tip: tip ?? "tool0", gripper: "robotiq_2f_85" }), ur: true, blocking: true, speed };
let count = 0;
for (let seed = Number(values.first); seed < Number(values.first) + seeds; seed++) {
  const { done, words } = await spendDay(job, cell, seed).catch((error) => ({ done: false, words: messageOf(error) }));
  console.log(`seed ${seed}: ${words}`);
  count += Number(done);
}
console.log(`${count} of ${seeds} seeds ended done, with every object in its place.`);
Deno.exitCode = count >= job.share * seeds ? 0 : 1;
