import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { pythonWith } from "./programs.ts";

/** Has the Python client stack three blocks by way of a command, and gives the protocol's version that they spoke. */
export async function assertBuildsTower(command, { cwd, mode = "auto" }) {
  const python = await pythonWith("mcp", ["mcp==2.4.1"]), client = join(import.meta.dirname, "mcp_client.py");
  writeFileSync(join(cwd, "blocks.yaml"), "objects: [label: red block, label: green block, label: blue block]");
  const args = [client, mode, ...command, "--scene", "blocks.yaml", "--model", "none"];
  const env = { ...Deno.env.toObject(), AFFORD_HOME: join(cwd, "home") };
  const { stdout } = await promisify(execFile)(python, args, { cwd, env });

  const { version, picture, forms, moves, result: { status, truth } } = JSON.parse(stdout);
  assert.deepEqual([status, picture, forms.length], ["done", "image/png", 1]);
  assert.match(forms[0], /1\. put the green block on the red block\n.*\nMove simulated/);
  assert.ok(moves.includes("put the blue block on the green block"), `${moves}`);
  const [x, y] = truth[0].position;
  for (const [level, { position }] of truth.entries()) {
    assert.ok(Math.hypot(position[0] - x, position[1] - y, position[2] - 0.02 - 0.04 * level) < 0.01, `${position}`);
  }
  return version;
}
