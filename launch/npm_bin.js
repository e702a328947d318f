#!/usr/bin/env node
// What npm installs as `afford`: runs the command line on the Deno that the package brings.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { constants } from "node:os";
import process from "node:process";
import { fileURLToPath } from "node:url";

const require = createRequire(import.meta.url);
const config = fileURLToPath(new URL("../deno.json", import.meta.url));
const args = process.argv.slice(2);

// Each command gets the permissions of its task, and no more.
const { tasks } = JSON.parse(readFileSync(config, "utf8"));
const FOR_HELP = "--allow-env --allow-sys=homedir";
const [, permissions = FOR_HELP, entry = "cli.ts"] = /^deno run (.+) launch\/(\w+\.ts) /.exec(tasks[args[0]]) ?? [];

// The binary itself, since the package's own wrapper passes on no signal, and a stop must reach the arm.
const deno = require("deno/install_api.cjs").runInstall();
const cli = fileURLToPath(new URL(entry, import.meta.url));
const child = spawn(deno, ["run", ...permissions.split(" "), "--config", config, "--frozen", cli, ...args], {
  stdio: "inherit",
});
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
child.on("exit", (code, signal) => process.exit(code ?? 128 + constants.signals[signal]));
