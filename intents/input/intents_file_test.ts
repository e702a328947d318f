import assert from "node:assert/strict";
import { readIntents } from "./intents_file.ts";

const SENTENCES = ["Block #3 cannot carry weight.", "Eggs break."];

Deno.test("sentences read the same from plain text, a list and a mapping", () => {
  const list = SENTENCES.map((sentence) => `- "${sentence}" # why\r\n`).join("");
  for (const text of ["# notes\nEggs break.\r\n\r\nBlock #3 cannot carry weight.", list, `intents:\n${list}`]) {
    assert.deepEqual(readIntents(text, "f").sentences.toSorted(), SENTENCES);
  }
});

Deno.test("rules in plain text are refused, and never taken for sentences", () => {
  for (const text of ["rules:\n  never_move: [vase]", "Eggs break.\n  rules: { never_move: [vase] }", "Rules: {}"]) {
    assert.throws(() => readIntents(text, "lab.txt"), { name: "InputError", message: /plain text cannot hold rules/ });
  }
});

Deno.test("a sentence that YAML would cut short, and a misspelt rule, are errors", () => {
  assert.throws(() => readIntents(`- ${SENTENCES[0]}`, "f"), { name: "InputError", message: /"Block" is cut short/ });
  assert.throws(() => readIntents("rules: { never_mvoe: [a] }", "f"), {
    message: /^f:1: rules: unknown key "never_mvoe".*never_move/,
  });
});
