import { once } from "node:events";
import { Command } from "commander";
import type { Speed } from "../../sim/simulator.ts";
import { sceneOption, seedOption, speedOption, wholeNumber } from "../flags.ts";

interface Flags {
  readonly scene?: string;
  readonly port: number;
  readonly speed: Speed;
  readonly seed: number;
  readonly allowOrigin?: string[];
}

export const simCommand: Command = new Command("sim")
  .description("serve the built-in simulator over the rosbridge protocol, on loopback")
  .addOption(sceneOption())
  .option("--port <n>", "0 takes a free one", wholeNumber(0, 65535), 9090)
  .addOption(speedOption(1))
  .addOption(seedOption())
  .option("--allow-origin <origin...>", "also accept web pages from these origins")
  .action(serve);

async function serve({ scene: path, port, speed, seed, allowOrigin = [] }: Flags): Promise<void> {
  const { startSimulator } = await import("../../sim/simulator.ts");
  const { DEMO_SCENE } = await import("../demo_scene.ts");
  const { readYamlFile } = await import("../files.ts");
  const { StopSignals } = await import("../signals.ts");
  const { setOut } = await import("../tabletop.ts");
  const { say } = await import("../terminal.ts");

  using stops = new StopSignals();
  const { arm, scene } = setOut(path === undefined ? DEMO_SCENE : await readYamlFile(path), { seed });
  await using simulator = await startSimulator({
    scene,
    arm: arm.spec,
    port,
    speed,
    seed,
    origins: allowOrigin,
    log: say,
  });
  console.log(`Serving rosbridge at ${simulator.url}`);
  if (!stops.signal.aborted) await once(stops.signal, "abort");
}
