import { once } from "node:events";
import { Command } from "commander";
import { type ArmFlags, armOf, armOptions } from "../arm_flags.ts";
import { sceneOption, seedOption, speedOption, wholeNumber } from "../flags.ts";
import { cameraOf, type CellFlags, withCellOptions } from "../sim_flags.ts";
import { type Speed, tagFrameOf } from "../../sim/settings.ts";

interface Flags extends ArmFlags, CellFlags {
  readonly scene?: string;
  readonly port: number;
  readonly speed: Speed;
  readonly seed: number;
  readonly guide?: true;
  readonly allowOrigin?: string[];
}

export const simCommand: Command = new Command("sim")
  .description("serve the built-in simulator over the rosbridge protocol, on loopback")
  .addOption(sceneOption())
  .option("--port <n>", "0 takes a free one", wholeNumber(0, 65535), 9090)
  .addOption(speedOption(1))
  .addOption(seedOption())
  .option("--allow-origin <origin...>", "also accept web pages from these origins")
  .option("--guide", "guide the arm by hand: type `touch ID`, `touch X Y [Z]` or `home`")
  .action(serve);
armOptions(simCommand);
withCellOptions(simCommand);

async function serve(flags: Flags): Promise<void> {
  const { startSimulator } = await import("../../sim/simulator.ts");
  const { DEMO_SCENE } = await import("../demo_scene.ts");
  const { readYamlFile } = await import("../files.ts");
  const { guideByTyping } = await import("../sim_guide.ts");
  const { StopSignals } = await import("../signals.ts");
  const { setOut } = await import("../tabletop.ts");
  const { say } = await import("../terminal.ts");
  const { scene: path, port, speed, seed, allowOrigin: origins, humble: blocking, gripperDriver, ur } = flags;

  using stops = new StopSignals();
  const source = path === undefined ? DEMO_SCENE : await readYamlFile(path);
  const { arm, scene } = setOut(source, { seed, arm: await armOf(flags) });
  const cell = { camera: cameraOf(flags), blocking, gripperDriver, ur };
  await using simulator = await startSimulator({ scene, arm: arm.spec, port, speed, seed, origins, log: say, ...cell });
  for (const fault of flags.fault ?? []) simulator.inject(fault);

  scene.objects.forEach(({ id, label, size, pose: { position: [x, y], yaw } }, index) => {
    const object = { id, label, size }, rounded = (value: number) => Number(value.toFixed(4));
    const fixture = { ...object, at: [x, y].map(rounded), yaw: rounded(yaw) };
    if (flags.hide?.includes(id)) say(`fixture: ${JSON.stringify(fixture)}`);
    else if (flags.tags) say(`tag: ${JSON.stringify({ frame: tagFrameOf(index), ...object })}`);
  });
  console.log(`Serving rosbridge at ${simulator.url}`);
  // Only when asked: a shell suspends a background job that reads its terminal.
  using _typing = flags.guide && guideByTyping(simulator);
  if (!stops.signal.aborted) await once(stops.signal, "abort");
}
