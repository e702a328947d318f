import { join } from "node:path";
import { z } from "zod";
import { loadArm } from "../../../arm/arm.ts";
import type { ArmSpec } from "../../../arm/spec.ts";
import { sourceOf } from "../../../intents/input/parse.ts";
import { readScene } from "../../../intents/input/scene_file.ts";
import { withDepthCamera } from "../../../sim/camera/set_up.ts";
import { armOf } from "../../../sim/chosen_arm.ts";
import { type Simulator, startSimulator } from "../../../sim/simulator.ts";
import { type Columns, type Section, tabulate } from "../../../telemetry/pages/sections.ts";
import { groupsBy, quantile } from "../../../telemetry/statistics.ts";
import { actOn, declinedOnInputError } from "../../acting.ts";
import { lookSections } from "../../results/look_errors.ts";
import { amountOf, doneOf, type EpisodeGroup, valuesOf } from "../../results/measures.ts";
import { defineSuite, type Episode, listOf } from "../../suite.ts";
import { type Chore, CHORE_NAMES, type ChoreName, choreOf, sceneFileOf } from "./generator.ts";
import { FAILURES, Judge } from "./judge.ts";
import { Onlooker } from "./onlooker.ts";

const OTHER_ARMS = [
  { name: "ur5e", tip: "tool0", gripper: "robotiq_2f_85" },
  { name: "panda", tip: "panda_hand_tcp" },
] as const;

/** A simulator with a chore's table set out. */
export function simulatorFor(chore: Chore, arm: ArmSpec, seed: number, camera?: "rgbd"): Promise<Simulator> {
  const scene = readScene(sourceOf(sceneFileOf(chore), "the scene"), {
    table: arm.table,
    reach: loadArm(arm).reach,
    seed,
  });
  return startSimulator({ scene, seed, ...camera ? withDepthCamera(scene, arm) : { arm, camera: { sparse: true } } });
}

const choreIn = ({ details }: Episode): ChoreName => (details as { chore: ChoreName }).chore;

function report(episodes: readonly Episode[]): Section[] {
  const columns: Columns<EpisodeGroup> = {
    "episodes": (group) => group.length,
    "right": doneOf,
    ...Object.fromEntries(
      FAILURES.map((kind) => [kind, (group: EpisodeGroup) => group.filter(({ metrics }) => metrics[kind]).length]),
    ),
    "with a stray touch": (group) => group.filter(({ metrics }) => metrics.strayTouches).length,
    "moves": amountOf("steps"),
    "median planning (ms)": (group) => quantile(valuesOf(group, "planningMs"), 0.5),
  };
  const by = (heading: string, keyOf: (episode: Episode) => string) =>
    tabulate(groupsBy(episodes, keyOf), { [heading]: ([first]) => keyOf(first), ...columns });
  const note = "Judged by the simulator's true poses. An episode may fail in several ways. No LLM takes part.";
  return [
    { title: "All chores", note, table: by("arms", () => "all") },
    { title: "By arm", table: by("arm", ({ name }) => name) },
    { title: "By chore", table: by("chore", choreIn) },
    ...lookSections(episodes),
  ];
}

export default defineSuite({
  name: "chores",
  summary: "Simple chores on tables of 10 to 20 household things at their real sizes.",
  path: "a folder with ur5e.urdf and panda.urdf, to run those arms beside the built-in one",
  pathIsOptional: true,
  settings: z.strictObject({
    chores: listOf(z.enum(CHORE_NAMES)).default(CHORE_NAMES),
    camera: z.literal("rgbd").optional(),
  }),
  seeds: 100,
  report,

  plansWith: "lifted",
  async cases({ path }) {
    const others = path === undefined ? [] : await Promise.all(
      OTHER_ARMS.map(async ({ name, ...flags }) => ({
        name,
        arm: await armOf({ urdf: join(path, `${name}.urdf`), ...flags }),
      })),
    );
    return [{ name: "built-in", arm: await armOf({}) }, ...others].map((one) => ({ ...one, method: "lifted" }));
  },

  async run({ name, arm }, { seed, signal, planWith, settings: { chores, camera } }) {
    const kind = chores[seed % chores.length]!, chore = choreOf(kind, arm.table, seed, name);
    await using simulator = await simulatorFor(chore, arm, seed, camera);
    const judge = new Judge(chore, simulator), person = camera && new Onlooker(chore, simulator);
    const result = await actOn(simulator, person?.taskFor ?? { goal: chore.goal }, {
      signal,
      seed,
      method: planWith,
      onEvent(event) {
        if (event.type === "observed") person?.watch(event.scene);
        if (event.type === "moving") judge.beforeStep(person?.understand(event.step.option) ?? event.step.option);
      },
    }).catch(declinedOnInputError);
    const { status, reason, steps, planningMs } = result;
    const left = result.left?.map((it) => ({ ...it, id: person?.trueIdOf(it.id) ?? it.id }));
    const failures = judge.verdict({ status, left });
    return {
      status: failures.length === 0 ? "done" : "failed",
      reason: failures.map(({ kind, ids }) => `${kind}: ${ids.join(", ")}`).join("; ") || undefined,
      steps: steps.length,
      llmCalls: 0,
      planningMs,
      metrics: {
        things: chore.things.length,
        strayTouches: judge.strayTouches.length,
        pushes: steps.filter(({ option }) => option.skill === "push").length,
        ...Object.fromEntries(FAILURES.map((kind) => [kind, Number(failures.some((it) => it.kind === kind))])),
      },
      details: {
        chore: kind,
        look: person?.look,
        touched: judge.strayTouches,
        agent: { status, reason, left, steps: steps.map(({ words, outcome }) => `${words}: ${outcome}`) },
        scene: sceneFileOf(chore),
      },
    };
  },
});
