import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { evaluate } from "../eval/runner/evaluate.ts";
import { formatCell } from "../telemetry/pages/sections.ts";
import { afford, temporaryFolder } from "./fixtures.ts";

Deno.test("eval needs no set-up: it takes a first step from the kept recording, and says so", async () => {
  const flags = "--seeds 1 --set real_steps=1 --set blocks=[3] --workers 1 --json";
  const { code, stdout, stderr } = await afford(["eval", ...flags.split(" ")]);
  assert.equal(code, 0, stderr);
  assert.match(stderr, /a recording of the real model openai:smollm3/);
  const moved = JSON.parse(stdout).episodes.filter(({ steps }) => steps > 0);
  assert.deepEqual([...new Set(moved.map(({ method }) => method))], ["full", "partial", "oracle", "lifted"]);
});

Deno.test("the other suites each run, and end with tables of their own", async () => {
  using folder = temporaryFolder();
  Deno.writeTextFileSync(`${folder.path}/arm.urdf`, BUILTIN_ARM.urdf);
  Deno.writeTextFileSync(`${folder.path}/index.json`, JSON.stringify([{ file: "arm.urdf", tipLink: "tool" }]));
  const requests = [
    [{ suite: "extraction", set: ["n=[100]"] }, "The bound", "holds"],
    [{ suite: "correction", set: ["missing=[0]"], method: "adaptive" }, "The bound", "holds"],
    [{ suite: "affordance-accuracy", set: ["accuracies=[0]"] }, "Done", "0"],
    [{ suite: "objects", set: ["rounds=1"], method: "true affordances" }, "failed attempts", "0"],
    [{ suite: "arms", path: folder.path }, "built", "1"],
    [{ suite: "chores", set: ["chores=[fruit]"] }, "right", "1"],
    [{ suite: "faults" }, "possible", "1"],
  ];
  for (const [request, column, wanted] of requests) {
    const out = `${folder.path}/${request.suite}`, { signal } = new AbortController();
    const { sections } = await evaluate({ ...request, seeds: 1, workers: 1, out, signal });
    const { columns, rows } = sections.find(({ table }) => table).table;
    assert.equal(formatCell(rows[0][columns.indexOf(column)]).value, wanted, request.suite);
  }
});

Deno.test("a simulated model's results never speak of LLM calls", async () => {
  const { stdout } = await afford([
    "eval",
    "--model=simulated:0.1",
    "--method=full",
    "--seeds=1",
    "--workers=1",
    "--set=online=rules",
  ]);
  assert.match(stdout, /Simulated[^]*a simulated model and no LLM/);
  assert.doesNotMatch(stdout, /LLM calls|tokens\s*│/);
});

Deno.test("a bad shard is refused with exit 2", async () => {
  const { code, stdout, stderr } = await afford(["eval", "correction", "--shard", "0/2", "--json"]);
  assert.deepEqual([code, JSON.parse(stdout).status], [2, "error"]);
  assert.match(stderr, /I from 1 to N/);
});
