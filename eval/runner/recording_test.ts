import assert from "node:assert/strict";
import { scriptedModel } from "../../agent/methods/paper/test_model.ts";
import { InputError } from "../../intents/errors.ts";
import { temporaryFolder } from "../../tests/fixtures.ts";
import { prepareRecording, record, replay } from "./recording.ts";

const ask = async (model, content, more = {}) =>
  (await model.complete({ kind: "test", messages: [{ role: "user", content }], maxTokens: 5, ...more })).text;
const shouting = () => scriptedModel((question) => question.toUpperCase());

Deno.test("a recording gives back what was recorded, and any other request is an error", async () => {
  using folder = temporaryFolder();
  const path = `${folder.path}/r.jsonl`;
  await ask(record(shouting(), path), "a");
  assert.equal(await ask(replay(path), "a"), "A");
  assert.deepEqual(replay(path).identity, { source: "recording", name: "scripted", digest: "0123" });
  await assert.rejects(ask(replay(path), "b"), InputError);
  await assert.rejects(ask(replay(path), "a", { temperature: 1 }), /does not hold the request "a"/);
});

Deno.test("recording goes on after a kill in mid-line, and asks nothing twice", async () => {
  using folder = temporaryFolder();
  const path = `${folder.path}/r.jsonl`, first = record(shouting(), path), model = shouting();
  for (const question of ["a", "b"]) await ask(first, question);
  Deno.truncateSync(path, Deno.statSync(path).size - 9);
  prepareRecording(path);
  const second = record(model, path);
  for (const question of ["a", "b", "b"]) await ask(second, question);
  assert.equal(model.requests.length, 1);
  assert.equal(await ask(replay(path), "b"), "B");
});

Deno.test("a recording reads the same with a byte-order mark, CRLF and no last newline", async () => {
  using folder = temporaryFolder();
  const path = `${folder.path}/r.jsonl`, first = record(shouting(), path);
  for (const question of ["a", "b"]) await ask(first, question);
  Deno.writeTextFileSync(path, `\uFEFF${Deno.readTextFileSync(path).trim().replaceAll("\n", "\r\n")}`);
  prepareRecording(path);
  assert.deepEqual([await ask(replay(path), "a"), await ask(replay(path), "b")], ["A", "B"]);
});

Deno.test("recording refuses the file of another model, and leaves a file that is no recording as it is", async () => {
  using folder = temporaryFolder();
  const path = `${folder.path}/r.jsonl`, notes = `${folder.path}/notes.txt`;
  await ask(record(shouting(), path), "a");
  assert.throws(() => record({ identity: { name: "other", digest: "4567" } }, path), /another model, scripted/);
  for (const text of ["my notes", "my notes\nand more"]) {
    Deno.writeTextFileSync(notes, text);
    assert.throws(() => prepareRecording(notes), /notes.txt:1: cannot be read/);
    assert.equal(Deno.readTextFileSync(notes), text);
  }
});
