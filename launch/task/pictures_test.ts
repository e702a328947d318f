import assert from "node:assert/strict";
import { askWhich } from "./pictures.ts";

const QUESTION = { name: "vase", words: "", choices: ["can", "cup"].map((id) => ({ id, label: `white ${id}` })) };
const answering = (...lines) => askWhich(QUESTION, () => Promise.resolve(lines.shift()), () => {});

Deno.test("a person chooses by number or id, and only the word none means none", async () => {
  assert.deepEqual(await answering("2, can"), ["cup", "can"]);
  assert.deepEqual(await answering(" None "), []);
  assert.deepEqual(await answering("0", "1 3", "1"), ["can"]);
  for (const lines of [[], [""], [" , "], ["y", "no", "none 1", "1"]]) {
    assert.equal(await answering(...lines), undefined);
  }
});
