import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { compare } from "../eval/results/compare.ts";
import { merge } from "../eval/results/merge.ts";
import { readResults } from "../eval/results/results.ts";
import { evaluate } from "../eval/runner/evaluate.ts";
import { temporaryFolder } from "./fixtures.ts";

/** Version 0.1.0 wrote the two shards in released/results, for this request. They are never to be written again. */
const REQUEST = {
  suite: "paper",
  model: `recording:${import.meta.dirname}/released/2a5a15a/paper.jsonl`,
  set: ["blocks=[3]", "real_steps=1", "variants=[present]", "online=rules", "methods=[full,partial,oracle]"],
  workers: 1,
  signal: new AbortController().signal,
};

function copyOfShards(folder) {
  cpSync(`${import.meta.dirname}/released/results`, folder, { recursive: true });
  return [`${folder}/shard-1`, `${folder}/shard-2`];
}

const linesOf = (folders, file) =>
  new Set(folders.flatMap((folder) => Deno.readTextFileSync(`${folder}/${file}`).trim().split("\n")));

Deno.test("the released version's shards merge and compare with nothing lost", async () => {
  using folder = temporaryFolder();
  const shards = copyOfShards(folder.path), out = `${folder.path}/whole`;
  const { episodes, sections } = await merge(shards, { out });
  assert.deepEqual(episodes.map(({ method }) => method), ["full", "partial", "oracle"]);
  assert.deepEqual(linesOf([out], "episodes.jsonl"), linesOf(shards, "episodes.jsonl"));
  assert.deepEqual(sections.find(({ title }) => title.startsWith("Table 1")).table.rows[0].slice(0, 4), [
    3,
    "present",
    "full",
    {
      value: episodes[0].metrics.searchScore,
      n: 1,
    },
  ]);

  const { found } = compare(readResults(shards[0]), readResults(shards[1]), ["full", "partial"]);
  const calls = found.find(({ measure }) => measure === "llmCalls");
  assert.deepEqual([calls.a, calls.b], [episodes[0].llmCalls, episodes[1].llmCalls]);
});

Deno.test("a run of the released version goes on with its episodes kept", async () => {
  using folder = temporaryFolder();
  const [out] = copyOfShards(folder.path), before = readResults(out).episodes;
  const request = { ...REQUEST, out, shard: { index: 1, count: 2 }, seeds: 2, mixCommits: true };
  const { episodes, manifest } = await evaluate(request);
  assert.deepEqual([episodes.length, episodes.slice(0, 2)], [3, before]);
  assert.match(manifest.commit, /^version 0\.1\.0/);
});

Deno.test("a run of 2a5a15a goes on with its episodes kept", async () => {
  using folder = temporaryFolder();
  cpSync(`${import.meta.dirname}/released/2a5a15a/results`, folder.path, { recursive: true });
  const before = linesOf([folder.path], "episodes.jsonl");
  const request = { suite: "objects", method: "lifted", seeds: 1, workers: 1, mixCommits: true, out: folder.path };
  const { episodes } = await evaluate({ ...request, signal: REQUEST.signal });
  assert.equal(episodes.length, 5);
  assert.deepEqual(new Set(episodes.map((episode) => JSON.stringify(episode))), before);
});
