import process from "node:process";
import { createInterface } from "node:readline";
import { InputError, quoteAll } from "../../intents/errors.ts";
import { topOf, type Vec3 } from "../../intents/geometry.ts";
import { findObject, type Scene, type SceneObject } from "../../intents/scene.ts";
import { rounded } from "../../intents/units.ts";
import { drivenArmOf } from "../../sim/chosen_arm.ts";
import { cameraTopicsOf } from "../../sim/drivers/cameras.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import { type Simulator, startSimulator } from "../../sim/simulator.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { StopSignals } from "../../system/signals.ts";
import { say } from "../../system/terminal.ts";
import { loadSkills } from "../robot/skills.ts";
import { sceneOrTower } from "./scene_source.ts";
import { rgbdSettingsOf, type SimFlags } from "./flags.ts";

/** Lets lines on standard input stand in for a hand on the arm, as `calibrate` wants one. */
function guideByTyping(simulator: Simulator): Disposable {
  const lines = createInterface({ input: process.stdin, terminal: false });
  lines.on("line", (line) => {
    try {
      const target = targetOf(line.trim(), simulator.truth());
      simulator.guide(target);
      say(target === "home" ? "The arm is at home." : `Touching (${target.map((it) => it.toFixed(3)).join(", ")}).`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(error.message);
    }
  });
  return { [Symbol.dispose]: () => lines.close() };
}

function targetOf(line: string, scene: Scene): Vec3 | "home" {
  if (line === "home") return line;
  const what = line.match(/^touch\s+(.+)$/)?.[1] ?? "", object = findObject(scene, what);
  if (object) return [object.pose.position[0], object.pose.position[1], topOf(object)];
  const [x = NaN, y = NaN, z = scene.table.height, ...more] = what.split(/[\s,]+/).map(Number);
  if (Number.isFinite(x + y + z) && more.length === 0) return [x, y, z];
  const ids = quoteAll(scene.objects.map(({ id }) => id));
  throw new InputError(`Type \`touch ID\`, \`touch X Y [Z]\` or \`home\`. Valid ids: ${ids}`);
}

/** Serves the built-in simulator until Ctrl-C. */
export async function serveSimulator(flags: SimFlags): Promise<void> {
  const { port, speed, seed, allowOrigin: origins, humble: blocking, driver, gripperDriver, ur } = flags;
  using stops = new StopSignals();
  const { arm: spec, description } = await drivenArmOf(flags);
  const skills = await loadSkills(flags.skills);
  const { arm, scene, devices } = loadScene(await sceneOrTower(flags.scene), { seed, arm: spec, skills });
  const { tags, noise, bias, missed, occlusion, ids, cameraFrame: ownFrame, tagScale: scale, hide: unseen } = flags;
  const camera = { tags, noise, bias, missed, occlusion, ids, ownFrame, scale, unseen, rgbd: rgbdSettingsOf(flags) };
  const cell = { camera, blocking, driver, description, gripperDriver, ur, devices };
  await using simulator = await startSimulator({ scene, arm: arm.spec, port, speed, seed, origins, log: say, ...cell });
  for (const fault of flags.fault ?? []) simulator.inject(fault);

  if (driver && flags.urdf === undefined) {
    say(`This is the built-in arm under the ${driver} driver. For that maker's joints and gripper, give --urdf FILE.`);
  }
  if (camera.rgbd) say(`perception: ${JSON.stringify(cameraTopicsOf(camera.rgbd))}`);
  sayProfileEntries(scene.objects, flags);
  console.log(`Serving rosbridge at ${simulator.url}`);
  // Only when asked: a shell suspends a background job that reads its terminal.
  using _typing = flags.guide && guideByTyping(simulator);
  await stops.untilStopped();
}

/** What the camera does not tell, as the entries that a profile needs. */
function sayProfileEntries(objects: readonly SceneObject[], { hide, tags }: SimFlags): void {
  objects.forEach(({ id, label, size, fixed, pose: { position: [x, y], yaw } }, index) => {
    const fixture = { id, label, size, at: [x, y].map(rounded), yaw: rounded(yaw) };
    if (hide?.includes(id)) say(`fixture: ${JSON.stringify(fixture)}`);
    else if (tags) say(`tag: ${JSON.stringify({ frame: tagFrameOf(index), id, label, size, fixed })}`);
  });
}
