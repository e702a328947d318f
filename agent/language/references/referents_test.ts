import assert from "node:assert/strict";
import { sceneWith } from "../../../intents/test_scenes.ts";
import { Absent, Declined, Misread } from "../errors.ts";
import { resolveText } from "./referents.ts";
import { idsIn, isSolid } from "./selections.ts";

const scene = sceneWith([
  { id: "r1", label: "red block", at: [0.35, 0.25] },
  { id: "r2", label: "red block", at: [0.45, -0.25] },
  { id: "b", label: "blue block", at: [0.38, 0.05], size: [0.06, 0.06, 0.06] },
  { id: "g", label: "grey block", rests_on: "b" },
  { id: "p", label: "purple block", rests_on: "bowl", at: [0.6, 0.2] },
  { id: "pear", label: "pear", at: [0.33, -0.1], size: [0.05, 0.05, 0.05] },
  { id: "bowl", label: "red bowl", at: [0.6, 0.2] },
  { id: "box", label: "white box", at: [0.6, -0.1] },
]);

const noToAll = (questions) => Promise.resolve(questions.map(() => 0));

async function meant(text, fits = noToAll) {
  const parts = await resolveText(text, { scene, fits, mentions: [], handled: new Set(), anchors: new Set() }, {
    prefers: isSolid,
  });
  return parts.map(({ objects, count }) => `${count < objects.length ? `${count} of ` : ""}${idsIn(objects)}`).join(
    " + ",
  );
}

async function assertMeanings(meanings) {
  for (const [text, expected] of Object.entries(meanings)) assert.equal(await meant(text), expected, text);
}

Deno.test("words name objects by label, id, synonym and measured size", () =>
  assertMeanings({
    "the gray cube": "g",
    "r2": "r2",
    "the bin": "box",
    "the 2-count blocks": "r1,r2",
    "the block the grey block is sitting on": "b",
    "the bowl the purple block is in": "bowl",
    "the violet block": "p",
    "the big block": "b",
    "the biggest thing": "b",
    "all red things": "r1,r2",
    "the non-red blocks": "b,g,p",
    "the blue and grey blocks": "b + g",
    "all blocks except the red ones and the blue one": "g,p",
    "the even-count blocks": "r1,r2",
    "the red or purple blocks": "r1,r2,p",
    "the blocks that are not red or blue": "g,p",
  }));

Deno.test("a number, an article or an alternative leaves the choice to search", () =>
  assertMeanings({
    "a red block": "1 of r1,r2",
    "one of the red blocks": "1 of r1,r2",
    "any three blocks": "3 of r1,r2,b,g,p",
    "all five blocks": "r1,r2,b,g,p",
    "all blocks but one": "4 of r1,r2,b,g,p",
    "the pear or the green block or the blue block": "1 of pear,b",
  }));

Deno.test("positions and distances are measured by code", () =>
  assertMeanings({
    "the leftmost block": "r1",
    "the furthest-left block": "r1",
    "the block on the far left": "r1",
    "the red block on the right": "r2",
    "the 2nd block from the left": "p",
    "the two leftmost blocks": "r1,p",
    "the blocks in the right half": "r2",
    "the blocks on the left side of the table": "r1,b,g,p",
    "the red block to the left of the pear": "r1",
    "the closest block to the box": "r2",
    "the thing nearest the robot": "pear",
    "the red block farthest from the bottom left corner": "r2",
    "the red block nearest the container holding a purple block": "r1",
  }));

Deno.test("the present state picks objects out", () =>
  assertMeanings({
    "the block on top of the blue block": "g",
    "the block that is under the grey one": "b",
    "the hidden block": "b",
    "the top block": "g",
    "the one in the bowl": "p",
    "the blocks not in the bowl": "r1,r2,b,g",
    "the empty container": "box",
  }));

Deno.test("what is absent, ambiguous, tied or too few is never guessed", async () => {
  const yesToAll = (questions) => Promise.resolve(questions.map(() => 1));
  for (const text of ["the green block", "the blue bowl", "the zone", "the block in the box"]) {
    await assert.rejects(meant(text, yesToAll), Absent, text);
  }
  await assert.rejects(meant("the red block"), /Which is meant.*"r1".* or .*"r2"/);
  await assert.rejects(meant("3 red blocks"), /only 2 match/);
  await assert.rejects(meant("the smallest block"), /tied/);
  await assert.rejects(meant("a few blocks"), /How many/);
  for (const text of ["it", "the 2 blocks", "more than 2 blocks"]) await assert.rejects(meant(text), Declined, text);
  await assert.rejects(meant("the"), (error) => error instanceof Misread || error instanceof Declined);
});

Deno.test("only words that no label has are put to the model, once for each different thing", async () => {
  const asked = [];
  const fits = (questions) => {
    asked.push(...questions);
    return Promise.resolve(questions.map((question) => Number(/red a warm|pear a fruit/.test(question))));
  };
  assert.equal(await meant("the red blocks", fits), "r1,r2");
  assert.deepEqual(asked, []);
  assert.equal(await meant("the warm colored blocks", fits), "r1,r2");
  assert.equal(asked.length, 4);
  assert.equal(await meant("the fruit", fits), "pear");
});

Deno.test("a description that an object out of sight may fit is declined, unless any will do", async () => {
  const unseen = [{ id: "r3", label: "red block" }], fits = noToAll;
  const resolved = (text) =>
    resolveText(text, { scene: { ...scene, unseen }, fits, mentions: [], handled: new Set(), anchors: new Set() });
  for (const text of ["all blocks", "the leftmost red block", "the big block", "all things"]) {
    await assert.rejects(resolved(text), /"r3" may fit/, text);
  }
  for (const text of ["a red block", "the blue block", "the box", "r2"]) assert.ok(await resolved(text), text);
});

Deno.test("the model says which container is meant, what a thing is for, and whether a noun means all", async () => {
  const agreeing = (pattern) => (questions) => Promise.resolve(questions.map((it) => Number(pattern.test(it))));
  assert.equal(await meant("the bin", agreeing(/Is a red bowl a bin/)), "bowl");
  assert.equal(await meant("the thing for eating", agreeing(/^Is a pear used for eating/)), "pear");
  await assert.rejects(meant("the gear", agreeing(/red block a gear/)), /Which is meant/);
  assert.equal(await meant("the gear", agreeing(/red block gear|uncountable/)), "r1,r2");
  assert.equal(await meant("half of the red blocks"), "1 of r1,r2");
  await assert.rejects(meant("both blue blocks"), /takes 2 objects, and only 1/);
  await assert.rejects(meant("reds outnumber blues"), /not a plain description/);
  assert.equal(await meant("the blocks outside the bowl"), "r1,r2,b,g");
});
