import { Command } from "commander";
import { portNumber, sceneOption, seedOption, speedOption, withArmOptions } from "../flags.ts";
import { type SimFlags, withCellOptions } from "../simulator/flags.ts";

export const simCommand: Command = new Command("sim")
  .description("serve the built-in simulator over the rosbridge protocol, on loopback")
  .addOption(sceneOption())
  .option("--port <n>", "0 takes a free one", portNumber, 9090)
  .addOption(speedOption(1))
  .addOption(seedOption())
  .option("--allow-origin <origin...>", "also accept web pages from these origins")
  .option("--guide", "guide the arm by hand: type `touch ID`, `touch X Y [Z]` or `home`")
  .action(async (flags: SimFlags) => await (await import("../simulator/serve.ts")).serveSimulator(flags));
withCellOptions(withArmOptions(simCommand));
