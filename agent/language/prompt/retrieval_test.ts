import assert from "node:assert/strict";
import { examplesLike } from "./retrieval.ts";

const keysShownFor = (said) => examplesLike(said, 4).flatMap(([, ...reply]) => reply.flatMap(Object.keys));

Deno.test("the likest example comes last, whichever objects, colours and numbers are named", () => {
  const [, step] = examplesLike("lay the sponge across the yellow and green dice", 4).at(-1);
  assert.ok("across" in step);
  assert.deepEqual(examplesLike("put 3 red apples in a crate", 4), examplesLike("put five blue eggs in a bowl", 4));
});

Deno.test("each clause of a long instruction gets an example", () => {
  const keys = keysShownFor("switch the cone and the egg, stack the dice by size, and separate the apples and pears");
  for (const key of ["swap", "stack", "separate"]) assert.ok(keys.includes(key), key);
});

Deno.test("words that no example has still get different examples", () => {
  assert.equal(new Set(examplesLike("积木", 4)).size, 4);
});
