import assert from "node:assert/strict";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { assertBuildsTower } from "./mcp.ts";

for (const [mode, year] of [["auto", /^2026-/], ["legacy", /^2025-/]]) {
  Deno.test(`the Python MCP client builds a tower that a person approves (${mode})`, async () => {
    using folder = temporaryFolder();
    assert.match(await assertBuildsTower(affordCommand(["mcp"]), { cwd: folder.path, mode }), year);
  });
}
