import { Command } from "commander";
import manifest from "../deno.json" with { type: "json" };
import { calibrateCommand } from "./commands/calibrate.ts";
import { demoCommand } from "./commands/demo.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { emptiedCommand } from "./commands/emptied.ts";
import { evalCommand } from "./commands/eval.ts";
import { experienceCommand } from "./commands/experience.ts";
import { gazeboCommand } from "./commands/gazebo.ts";
import { initCommand } from "./commands/init.ts";
import { lookCommand } from "./commands/look.ts";
import { ollamaCommand } from "./commands/ollama.ts";
import { planCommand } from "./commands/plan.ts";
import { pointCommand } from "./commands/point.ts";
import { reportCommand } from "./commands/report.ts";
import { resumeCommand } from "./commands/resume.ts";
import { runCommand } from "./commands/run.ts";
import { simCommand } from "./commands/sim.ts";
import { stopCommand } from "./commands/stop.ts";
import { runProgram } from "./program.ts";

/** Each imports its working parts only when it runs, so that none pays for another's start-up. */
const COMMANDS = [
  demoCommand,
  runCommand,
  planCommand,
  simCommand,
  initCommand,
  calibrateCommand,
  doctorCommand,
  lookCommand,
  pointCommand,
  emptiedCommand,
  stopCommand,
  resumeCommand,
  gazeboCommand,
  ollamaCommand,
  evalCommand,
  experienceCommand,
  reportCommand,
];

const program = new Command("afford")
  .description(
    "Tell a gripper arm what you want. It asks a local language model, searches for a plan, and acts over ROS 2.",
  )
  .version(manifest.version);
for (const command of COMMANDS) program.addCommand(command);
await runProgram(program);
