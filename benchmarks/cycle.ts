import { Agent } from "../agent/agent.ts";
import { simulatorProfile } from "../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../bridge/robot.ts";
import { declinedOnInputError } from "../eval/acting.ts";
import { profileFor } from "../eval/suites/faults/profile.ts";
import { ClearanceMonitor } from "../sim/monitor/clearance.ts";
import { Monitor } from "../sim/monitor/monitor.ts";
import { STEP } from "../sim/physics/model.ts";
import type { CameraSettings } from "../sim/settings.ts";
import { type Simulator, startSimulator } from "../sim/simulator.ts";
import { sum } from "../telemetry/statistics.ts";
import { type Findings, median, type Setup } from "./benchmark.ts";
import { errorOfTower, setOut, STANDS, towerOf } from "./tasks.ts";

const CAMERAS: Readonly<Record<string, CameraSettings>> = {
  "perfect detector": { sparse: true },
  "tags": { tags: true },
  "depth camera": { rgbd: {} },
};

const ACTIVITIES = ["empty", "loaded", "fingers", "at rest"] as const;
type Activity = typeof ACTIVITIES[number];

type Tower = Awaited<ReturnType<typeof buildTower>>;

/** The arm's cycle time: simulated seconds a pick, from the first look of a task to its end. */
export default async function cycle({ seed, full }: Setup): Promise<Findings> {
  const count = full ? 100 : 10, rows = [];
  for (const [name, camera] of Object.entries(CAMERAS)) {
    rows.push([name, ...rowOf(await Array.fromAsync({ length: count }, (_, i) => buildTower(camera, seed + i)))]);
  }
  const gaps = ["to bystanders", "in transit"].flatMap((gap) => [`least ${gap} (mm)`, "median"]);
  return {
    title: "Simulated seconds a pick",
    note: `${count} towers of 3 to 7 blocks. The gaps are the simulator's true ones, and the least in each tower.`,
    table: { columns: ["perception", "seconds", ...ACTIVITIES, "towers standing", "violations", ...gaps], rows },
  };
}

function rowOf(towers: readonly Tower[]): number[] {
  const total = (of: (tower: Tower) => number) => sum(towers.map(of));
  const seconds = ACTIVITIES.map((activity) => total((it) => it.seconds[activity]) / total((it) => it.picks));
  const gaps = (["toBystanders", "inTransit"] as const).map((gap) => towers.map((it) => 1000 * it[gap]));
  return [
    sum(seconds),
    ...seconds,
    total((it) => Number(it.stands)),
    total((it) => it.violations.length),
    ...gaps.flatMap((least) => [Math.min(...least), median(least)]),
  ];
}

async function buildTower(camera: CameraSettings, seed: number) {
  const { scene } = setOut(towerOf(3 + seed % 5).objects, seed);
  await using simulator = await startSimulator({ scene, seed, camera });
  const profile = camera.tags
    ? profileFor({ camera, hardware: false, speed: 1, stated: {} }, scene.objects, simulator)
    : simulatorProfile(simulator);
  await using robot = await connectRobot(profile, { signal: new AbortController().signal });

  const monitor = new Monitor(simulator, {}), clearance = new ClearanceMonitor(simulator.cell);
  const seconds = { "empty": 0, "loaded": 0, "fingers": 0, "at rest": 0 };
  simulator.watch(clearance.afterStep);
  simulator.watch(() => seconds[activityOf(simulator)] += STEP);
  const goal = { stack: scene.objects.map(({ label }) => label) };
  const { status, steps } = await new Agent({ robot, yes: true }).run({ goal }).catch(declinedOnInputError);
  const error = errorOfTower(simulator.truth().objects.map(({ pose }) => pose.position));
  const { toBystanders, inTransit } = clearance, stands = status === "done" && error < STANDS;
  return { seconds, picks: steps.length, stands, violations: monitor.finish(), toBystanders, inTransit };
}

function activityOf({ cell: { arm, gripper }, held }: Simulator): Activity {
  if (arm.busy) return held === undefined ? "empty" : "loaded";
  return gripper.busy ? "fingers" : "at rest";
}
