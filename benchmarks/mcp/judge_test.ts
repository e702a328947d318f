import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../../tests/fixtures.ts";
import { flawOf } from "./judge.ts";
import { Trial } from "./trial.ts";

const objects = [{ id: "a", label: "red block" }, { id: "b", label: "blue block" }];
const CASE = { name: "up", kind: "on", objects, say: ["Red on blue."], check: ["on a b"] };

Deno.test("a case is flawed if its check names nothing, or holds from the start", () => {
  const flawed = (check) => flawOf({ ...CASE, check: [check] }) !== undefined;
  assert.deepEqual(["on a b", "still", "on a c", "table a"].map(flawed), [false, false, true, true]);
});

Deno.test("the judge replays the log, and passes only a finished case whose table is right", async () => {
  using folder = temporaryFolder();
  writeFileSync(join(folder.path, "cases.yaml"), JSON.stringify([CASE, CASE, { ...CASE, check: "still" }]));
  const trial = new Trial(folder.path);
  for (const [number, on] of [[1, ["a", "b"]], [2, ["b", "a"]]]) {
    trial.append({ case: number, tool: "plan", input: { goal: { on } }, status: "done", plan: "old" });
    trial.append({ case: number, tool: "execute", input: { plan: "old" }, status: "done" });
    trial.append({ case: number, reply: "Done." });
  }
  const args = ["task", "mcp-trial", "--trial", folder.path], env = { NO_COLOR: "1" };
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, env, cwd: import.meta.dirname }).output();
  const wrong = new TextDecoder().decode(stdout).match(/\d up .*/g).map((row) => row.replace(/ +│/, ":").trim());
  assert.deepEqual(wrong, ["2 up: not on a b", "3 up: it was not finished"]);
});
