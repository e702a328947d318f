import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { afford, temporaryFolder } from "../fixtures.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/skills");

Deno.test("what a run finds out about a skill is shown, exported, accepted and corrected", async () => {
  using home = temporaryFolder();
  const file = join(home.path, "skills.yaml");
  const listing = parseDocument(readFileSync(join(EXAMPLE, "skills.yaml"), "utf8"));
  for (const key of ["needs", "makes"]) listing.deleteIn(["skills", 2, key]);
  writeFileSync(file, `# The lab's own comment.\n${listing}`);
  const run = (...args) => afford([...args, "--skills", file], { env: { AFFORD_HOME: home.path } });
  const json = async (...args) => JSON.parse((await run(...args, "--json")).stdout);
  const pour = async (...args) =>
    (await json("skills", ...args)).skills.at(-1).rules.map((it) =>
      `${it.source}: ${it.parameter} ${it.says} ${it.word}`
    );
  assert.deepEqual(await pour(), []);

  const goal = "[{ is: [cup, full] }, { inside: [apple, box] }, { is: [box, closed] }]";
  const done = await run(
    "run",
    "--scene",
    join(EXAMPLE, "scene.yaml"),
    "--model",
    "none",
    "--yes",
    "--json",
    "--goal",
    goal,
  );
  const { status, steps, truth } = JSON.parse(done.stdout);
  assert.equal(status, "done");
  assert.match(done.stderr, /moves as its server likes/);
  assert.deepEqual(truth.find(({ id }) => id === "cup").facts, ["full"]);
  assert.deepEqual(steps.findLast(({ skill }) => skill === "pour").arguments, { source: "bottle", target: "cup" });
  assert.ok((await pour()).includes("experience: target makes full"));

  const rules = await pour("--accept", "pour", "--needs", "pour.source=open,full", "--kinds", "pour.source=bottle");
  for (const rule of ["target makes full", "source needs full", "source kinds bottle"]) {
    assert.ok(rules.includes(`person: ${rule}`), rules.join("\n"));
  }
  const saved = readFileSync(file, "utf8");
  assert.match(saved, /^# The lab's own comment/);
  assert.match(
    (await run("skills", "--pddl")).stdout,
    /\(:action pour\n.*\n.*\(kind-bottle \?source\).*\(is-open \?source\)/,
  );

  for (const bad of ["pour.source=open,closed", "pour.source=opne", "pour.spout=open", "stir.it=open", "pour"]) {
    assert.equal((await run("skills", "--needs", bad)).code, 2);
  }
  assert.match((await run("skills", "--makes", "pour.target=ful")).stderr, /"ful" is none of the lab's facts/);
  assert.match((await run("skills", "--kinds", "pour.source=")).stderr, /at least one kind/);
  assert.equal(readFileSync(file, "utf8"), saved);
  assert.match((await run("skills", "--kinds", "pour.source=botle")).stderr, /has met no kind "botle"/);
});
