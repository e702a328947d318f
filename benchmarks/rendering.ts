import { RgbdCamera } from "../sim/camera/camera.ts";
import { intrinsicsOf, mountOf } from "../sim/camera/mount.ts";
import type { RgbdSettings } from "../sim/settings.ts";
import { startSimulator } from "../sim/simulator.ts";
import { type Findings, type Setup, timed, under } from "./benchmark.ts";
import { setOut } from "./tasks.ts";

const KINDS = ["block", "ball", "can", "bottle", "apple", "banana", "cup", "pen", "log", "sponge"];
export const TWENTY_THINGS = ["red", "blue"].flatMap((colour) => KINDS.map((kind) => ({ label: `${colour} ${kind}` })));
const CAMERAS: Readonly<Record<string, RgbdSettings>> = {
  "stand, 640x480": {},
  "wrist, 640x480": { wrist: true },
  "stand, 1280x720": { resolution: [1280, 720] },
};

export default async function rendering({ seed, full }: Setup): Promise<Findings> {
  const { arm: { spec }, scene } = setOut(TWENTY_THINGS, seed), frames = full ? 500 : 100;
  await using simulator = await startSimulator({ scene, seed });
  const { world } = simulator.cell, rows: [string, number][] = [];
  for (const [name, settings] of Object.entries(CAMERAS)) {
    const camera = new RgbdCamera(world, mountOf(settings, spec, scene.table), intrinsicsOf(settings));
    const film = (): void => {
      for (let frame = 0; frame < frames; frame++) {
        world.placeArm([0.5 * frame / frames]);
        camera.colour(`${frame}`);
        camera.depth(`${frame}`);
      }
    };
    film();
    rows.push([name, 1000 * (await timed(film)).cpu / frames]);
  }
  return {
    title: "The simulator's RGB-D camera",
    note:
      `Noisy colour and depth of ${TWENTY_THINGS.length} things while the arm turns, warm, and before any encoding.`,
    table: { columns: ["camera", "CPU ms a frame"], rows },
    targets: [under(10, "CPU ms for a simulated 640x480 frame", rows[0]![1])],
  };
}
