import { join } from "node:path";
import { z } from "zod";
import { loadArm } from "../../arm/arm.ts";
import type { ArmSpec } from "../../arm/spec.ts";
import { planarDistance } from "../../intents/geometry.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { parse, sourceOf } from "../../intents/input/parse.ts";
import { readScene } from "../../intents/input/scene_file.ts";
import { objectOf } from "../../intents/scene.ts";
import { armOf } from "../../sim/chosen_arm.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { readText, readYamlFile } from "../../system/files.ts";
import { type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { groupsBy, quantile } from "../../telemetry/statistics.ts";
import { actOn } from "../acting.ts";
import { amountOf, doneOf, factorOf, valuesOf } from "../results/measures.ts";
import { defineSuite, type Episode } from "../suite.ts";

const indexSchema = z.array(z.looseObject({ file: z.string().min(1), tipLink: z.string().min(1) })).min(1);

async function armIn(urdf: string, tip: string): Promise<{ arm: ArmSpec; gripper: string }> {
  const arm = await armOf({ urdf, tip }), isOwn = arm.urdf === await readText(urdf, LIMITS.urdfBytes);
  return { arm, gripper: isOwn ? "its own" : `fitted, fingers ${1000 * arm.gripper.finger[2]} mm` };
}

function report(episodes: readonly Episode[]): Section[] {
  return [{
    title: "Towers, by arm",
    note: "Judged by the simulator's poses and contacts. No LLM takes part.",
    table: tabulate(groupsBy(episodes, ({ name }) => name), {
      "arm": ([{ name }]) => name,
      "gripper": factorOf("gripper"),
      "built": doneOf,
      "moves": amountOf("steps"),
      "worst offset (mm)": (group) => quantile(valuesOf(group, "offsetMm"), 1),
      "episodes with a stray touch": (group) => group.filter(({ metrics }) => metrics.strayTouches).length,
    }),
  }];
}

export default defineSuite({
  name: "arms",
  summary: "Each arm in a folder builds a tower from blocks that lie anywhere within its reach.",
  path: 'a folder of URDF files, with an index.json that lists them as [{ "file": ..., "tipLink": ... }]',
  settings: z.strictObject({ blocks: z.int().min(2).max(10).default(3) }),
  seeds: 20,
  report,

  plansWith: "lifted",
  async cases({ path }) {
    const index = parse(indexSchema, await readYamlFile(join(path!, "index.json")));
    return await Promise.all(index.map(async ({ file, tipLink }) => {
      const { arm, gripper } = await armIn(join(path!, file), tipLink);
      return { name: file.replace(/\.urdf$/, ""), method: "lifted", factors: { gripper }, arm };
    }));
  },

  async run({ arm }, { seed, signal, planWith, settings: { blocks } }) {
    const ids = Array.from({ length: blocks }, (_, index) => `block ${index + 1}`);
    const objects = ids.map((id) => ({ id, label: "block" }));
    const scene = readScene(sourceOf({ objects }, "the scene"), { table: arm.table, reach: loadArm(arm).reach, seed });

    await using simulator = await startSimulator({ scene, arm, seed, camera: { sparse: true } });
    const { status, reason, steps, planningMs } = await actOn(simulator, { goal: { stack: ids } }, {
      signal,
      seed,
      method: planWith,
    });
    const tower = ids.map((id) => objectOf(simulator.truth(), id));
    const built = tower.slice(1).every(({ supports }, index) => supports.join() === ids[index]);
    const offsets = tower.slice(1).map(({ pose }, index) => planarDistance(pose.position, tower[index]!.pose.position));
    return {
      ...status === "done" && !built ? { status: "failed", reason: "the true poses are no tower" } : { status, reason },
      steps: steps.length,
      llmCalls: 0,
      planningMs,
      metrics: {
        offsetMm: built ? 1000 * Math.max(...offsets) : undefined,
        strayTouches: simulator.touches().filter(({ grasped }) => !grasped).length,
      },
    };
  },
});
