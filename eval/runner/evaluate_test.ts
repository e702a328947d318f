import assert from "node:assert/strict";
import { fakeOllama } from "../../agent/models/ollama/test_ollama.ts";
import { InputError } from "../../intents/errors.ts";
import { temporaryFolder } from "../../tests/fixtures.ts";
import { merge } from "../results/merge.ts";
import { readResults } from "../results/results.ts";
import { evaluate } from "./evaluate.ts";

const DICE = `${import.meta.dirname}/test_suite.ts`;

const run = (out, options) =>
  evaluate({ suite: DICE, out, workers: 1, signal: new AbortController().signal, ...options });
const filesIn = (folder) =>
  ["episodes.jsonl", "episodes.csv"].map((name) => Deno.readTextFileSync(`${folder}/${name}`));

function runUntil(out, count, options) {
  const stop = new AbortController(), onProgress = (done) => done === count && stop.abort(new Error("cut"));
  return assert.rejects(run(out, { ...options, onProgress, signal: stop.signal }), /cut/);
}

/** An Ollama that answers so many requests and then fails. The check of its model does not count. */
function serveOllama(answers) {
  return fakeOllama({
    tags: () => ({ models: [{ name: "m:latest", digest: "abc" }] }),
    chat: ({ messages }) =>
      messages.length === 1 && answers.left-- <= 0
        ? Response.json({ error: "out of memory" }, { status: 500 })
        : { done: true, done_reason: "stop", message: { content: "ok" }, eval_count: 1 },
  });
}

Deno.test("results depend neither on the number of workers nor on shards", async () => {
  using folder = temporaryFolder();
  const at = (name) => `${folder.path}/${name}`;
  await run(at("one"));
  await run(at("two"), { workers: 2 });
  for (const index of [1, 2, 3]) await run(at(index), { shard: { index, count: 3 } });
  await merge([3, 1, 2].map(at), { out: at("merged") });
  assert.equal(readResults(at("one")).episodes.length, 10);
  assert.deepEqual(filesIn(at("two")), filesIn(at("one")));
  assert.deepEqual(filesIn(at("merged")), filesIn(at("one")));
});

Deno.test("other threads take part, and their errors keep their kind", async () => {
  using folder = temporaryFolder();
  const suite = `${import.meta.dirname}/test_threads.ts`;
  const runThat = (ends) =>
    run(`${folder.path}/${ends}`, { suite, workers: 2, path: `${folder.path}/${ends}.began`, set: [`ends=${ends}`] });
  const { episodes } = await runThat("well");
  assert.deepEqual([episodes.length, episodes.some(({ details }) => details === "another thread")], [2, true]);
  await assert.rejects(runThat("refusing"), InputError);
  await assert.rejects(runThat("faulty"), { name: "Fault", code: "storage_failed", message: /^Full\. [^.]*\.$/ });
  await assert.rejects(runThat("buggy"), TypeError);
});

Deno.test("a run that was cut in mid-line goes on from there, and more seeds can be added", async () => {
  using folder = temporaryFolder();
  const out = `${folder.path}/cut`, totals = [], onProgress = (done, total) => done === 0 && totals.push(total);
  await runUntil(out, 3, { seeds: 4 });
  Deno.writeTextFileSync(`${out}/episodes.jsonl`, '{"name":"di', { append: true });
  await run(out, { seeds: 4, onProgress });
  await run(out, { onProgress });
  await run(`${folder.path}/whole`);
  assert.deepEqual(totals, [5, 2]);
  assert.deepEqual(filesIn(out), filesIn(`${folder.path}/whole`));
});

Deno.test("a folder that holds another run, or a stranger's files, is refused and left as it is", async () => {
  using folder = temporaryFolder();
  const out = `${folder.path}/run`;
  await run(out);
  const before = filesIn(out);
  await assert.rejects(run(out, { set: ["sides=8"] }), /differ in settings.sides \(6 and 8\)/);
  await assert.rejects(run(out, { seeds: 2 }), /differ in seeds/);
  assert.deepEqual(filesIn(out), before);
  Deno.writeTextFileSync(`${folder.path}/report.html`, "mine");
  await assert.rejects(run(folder.path), /report.html that is not from a run/);
});

Deno.test("episodes of other code are built on only when that is asked for, and then every commit is named", async () => {
  using folder = temporaryFolder();
  const [old, recent, out] = ["old", "recent", "all"].map((name) => `${folder.path}/${name}`);
  const first = { shard: { index: 1, count: 2 } };
  await run(old, first);
  const { manifest } = await run(recent, { shard: { index: 2, count: 2 } });
  Deno.writeTextFileSync(`${old}/run.json`, JSON.stringify({ ...manifest, ...first, commit: "older" }));

  await assert.rejects(merge([old, recent], { out }), /differ in commit.*--mix-commits/);
  await assert.rejects(run(old, first), /other code \(older;.*--mix-commits/);
  const both = `older + ${manifest.commit}`;
  assert.equal((await merge([old, recent], { out, mixCommits: true })).manifest.commit, both);
  await merge([recent, old], { out, mixCommits: true });
  await assert.rejects(run(undefined, { mixCommits: true }), /--mix-commits needs --out/);
  assert.equal((await run(old, { ...first, seeds: 6, mixCommits: true })).manifest.commit, both);
});

Deno.test("a run of a user's own suite is not resumed after its file has changed", async () => {
  using folder = temporaryFolder();
  const suite = `${folder.path}/mine.ts`, out = `${folder.path}/run`;
  Deno.writeTextFileSync(suite, `export { default } from "${import.meta.resolve("./test_suite.ts")}";\n`);
  await run(out, { suite, seeds: 1 });
  Deno.writeTextFileSync(suite, "// Edited.\n", { append: true });
  await assert.rejects(run(out, { suite, seeds: 2 }), /the files that those come from/);
});

Deno.test("merge refuses mixed settings, and names missing, repeated and unfinished shards", async () => {
  using folder = temporaryFolder();
  const at = (name) => `${folder.path}/${name}`, shard = (index) => ({ shard: { index, count: 4 } });
  await run(at("1"), shard(1));
  await runUntil(at("2"), 1, shard(2));
  await run(at("other"), { ...shard(3), set: ["sides=8"] });
  await assert.rejects(merge(["1", "other"].map(at), { out: at("all") }), /differ in settings.sides/);
  const faults = /1\/4 is given twice.*\n.*2\/4 lacks 2 episodes.*\n.*3\/4 is missing.*\n.*4\/4 is missing/;
  await assert.rejects(merge(["1", "1", "2"].map(at), { out: at("all") }), faults);
  await assert.rejects(merge([at("none")], { out: at("all") }), /holds no results/);
});

Deno.test("a live model is forecast and recorded, and its failure ends the run instead of an episode", async () => {
  using folder = temporaryFolder();
  const out = `${folder.path}/live`, answers = { left: 4 }, said = [];
  await using server = serveOllama(answers);
  const live = { model: "m", ollamaHost: server.host };
  await assert.rejects(run(out, { ...live, say: (line) => said.push(line) }), /out of memory/);
  assert.match(said.join("\n"), /the live model m \(abc\)[^]*Expect up to about 10 calls/);
  assert.equal(readResults(out).episodes.length, 4);
  answers.left = 5;
  assert.ok((await run(out, live)).episodes.every(({ llmCalls }) => llmCalls === 1));
  const { episodes } = await run(`${folder.path}/replay`, { model: `recording:${out}/recording.jsonl` });
  assert.ok(episodes.every(({ llmCalls, answers }) => llmCalls === 1 && answers.startsWith("a recording of")));
});

Deno.test("text stays text in the CSV, and a negative number stays a number", async () => {
  using folder = temporaryFolder();
  await run(folder.path, { set: [`label='=SUM(1,"2")'`], seeds: 1 });
  assert.match(filesIn(folder.path)[1].split("\n")[1], /^"'=SUM\(1,""2""\)",left,0,done,.*,-\d,/);
});

Deno.test("bad input is refused with its cure before anything is written", async () => {
  using folder = temporaryFolder();
  const settings = `${folder.path}/settings.yaml`, out = `${folder.path}/out`;
  Deno.writeTextFileSync(settings, "\uFEFFlabel: a\r\nsides: 1\r\n");
  const refusals = [
    [{ suite: "nope" }, /Valid suites: .*paper/],
    [{ method: "middle" }, /Valid: left, right/],
    [{ settings }, /settings.yaml:2: sides/],
    [{ set: ["side=3"] }, /unknown key "side". Valid keys: sides/],
    [{ set: ["sides"] }, /key=value/],
    [{ path: "." }, /takes no PATH/],
    [{ model: "simulated:0.1" }, /no simulated model/],
    [{ model: "recording:absent.jsonl" }, /no recording there/],
    [{ record: settings }, /needs a live model/],
    [{ seeds: 1e9 }, /past the limit/],
    ...["simulated", "simulated:2", "simulated:listing=0.1", "simulated:0,typo=0"]
      .map((model) => [{ suite: "paper", model }, /error rates, each from 0 to 1/]),
  ];
  for (const [options, message] of refusals) {
    await assert.rejects(run(out, options), (error) => error instanceof InputError && message.test(error.message));
  }
  assert.throws(() => Deno.statSync(out), Deno.errors.NotFound);
});

Deno.test("seeds can start elsewhere than 0, and then make another run", async () => {
  using folder = temporaryFolder();
  const whole = await run(`${folder.path}/whole`), late = await run(`${folder.path}/late`, { firstSeed: 3, seeds: 2 });
  assert.deepEqual(late.episodes, whole.episodes.filter(({ seed }) => seed >= 3));
  assert.equal(late.episodes.length, 4);
  await assert.rejects(run(`${folder.path}/late`, { seeds: 2 }), /firstSeed/);
});
