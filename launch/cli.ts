import { Command } from "commander";
import manifest from "../deno.json" with { type: "json" };
import { evalCommand } from "./commands/eval.ts";
import { labCommands } from "./commands/lab.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { serveCommand } from "./commands/serve.ts";
import { gazeboCommand, ollamaCommand, simCommand } from "./commands/servers.ts";
import { skillsCommand } from "./commands/skills.ts";
import { resumeCommand, stopCommand } from "./commands/stop.ts";
import { experienceCommand, preferencesCommand, reportCommand } from "./commands/stored.ts";
import { taskCommands } from "./commands/tasks.ts";
import { runProgram } from "./program.ts";

/** Each imports its working parts only when it runs, so that none pays for another's start-up. */
const COMMANDS = [
  ...taskCommands,
  serveCommand,
  mcpCommand,
  simCommand,
  ...labCommands,
  stopCommand,
  resumeCommand,
  gazeboCommand,
  ollamaCommand,
  evalCommand,
  experienceCommand,
  preferencesCommand,
  skillsCommand,
  reportCommand,
];

const program = new Command("afford")
  .description(
    "Tell a gripper arm what you want. It asks a local language model, searches for a plan, and acts over ROS 2.",
  )
  .version(manifest.version);
for (const command of COMMANDS) program.addCommand(command);
await runProgram(program);
