import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../intents/errors.ts";
import { describeGoal } from "../../intents/goals/goal.ts";
import { goalFrom, sceneWith } from "../../intents/test_scenes.ts";
import { ModelClient } from "../models/client.ts";
import { BASICS, EXAMPLES } from "./prompt/examples.ts";
import { PREFIX } from "./prompt/prompt.ts";
import { replySchema } from "./prompt/reply.ts";
import { hear, scripted } from "./test_model.ts";
import { understand } from "./understand.ts";

const objects = [
  { id: "red", label: "red block", at: [0.35, 0.2] },
  { id: "blue", label: "blue block", at: [0.35, 0] },
  { id: "green", label: "green block", at: [0.35, -0.2] },
  { id: "red_bowl", label: "red bowl", at: [0.6, 0.2] },
  { id: "blue_bowl", label: "blue bowl", at: [0.6, -0.2] },
];
const scene = sceneWith(objects);

const read = (...steps) => hear("move the things", scene, scripted([steps, steps]));

Deno.test("the examples in the prompt are valid replies", () => {
  for (const [, ...reply] of [...BASICS, ...EXAMPLES]) assert.deepEqual(replySchema.parse(reply), reply);
});

Deno.test("an instruction gives a spec that, stored as JSON, is the same goal", async () => {
  for (
    const [step, words] of [
      [{ move: "the red block", on: "the blue block" }, "the red block on the blue block"],
      [{ move: "the things in the red bowl", "out of": "the red bowl" }, "nothing to do"],
    ]
  ) {
    const llm = new ModelClient(scripted([[step]]));
    const { spec, goal } = await understand("move the things", { scene, llm, signal: new AbortController().signal });
    assert.deepEqual([goal, goalFrom(scene, spec)].map((it) => describeGoal(it, scene)), [words, words]);
  }
});

Deno.test("roles are kept whichever way a relation is put", async () => {
  const redOnBlue = "the red block on the blue block";
  assert.equal(await read({ move: "the red block", on: "the blue block" }), redOnBlue);
  assert.equal(await read({ move: "the blue block", under: "the red block" }), redOnBlue);
  assert.equal(await read({ stack: "the red block, the blue block", order: "top to bottom" }), redOnBlue);
  assert.equal(await read({ stack: "the red and blue blocks", top: "the red one" }), redOnBlue);
});

Deno.test("moving things to each other groups them", async () => {
  assert.equal(await read({ move: "the blocks", "next to": "each other" }), await read({ group: "the blocks" }));
});

Deno.test("a destination that depends on the object is found for each", async () => {
  assert.equal(
    await read({ move: "all blocks", in: "matching bowls" }),
    "the red block in the red bowl; the blue block in the blue bowl",
  );
  assert.match(await read({ move: "the green block", in: "the matching bowl" }), /^declined: Nothing/);
  assert.equal(
    await read({ move: "the green block", to: "the nearest corner" }),
    "the green block in the bottom right corner",
  );
});

Deno.test("another colour is not just another bowl, and a number for each bowl holds for each", async () => {
  assert.equal(await read({ move: "the red block", in: "a different-colored bowl" }), "the red block in the blue bowl");
  assert.match(await read({ move: "a block", in: "each bowl" }), /^any 1 of .* red bowl; any 1 of .* blue bowl$/);
});

Deno.test("steps are met in order, but together where one moves what another rests on", async () => {
  const redOnBlue = { move: "the red block", on: "the blue block" };
  assert.match(await read(redOnBlue, { move: "the green block", in: "the red bowl" }), /; then /);
  assert.doesNotMatch(await read(redOnBlue, { move: "the blue block", on: "the green block" }), /then/);
  assert.match(
    await read({ stack: "the blocks" }, "then", { move: "them", to: "the center" }),
    /^a tower[^;]*(; (?!then)[^;]*)+$/,
  );
});

Deno.test("a refusal or an undo that the words do not support is asked again with that way out closed", async () => {
  for (const wayOut of [{ cannot: "put" }, { undo: "last move" }]) {
    const model = scripted([wayOut, { stack: "the blocks" }]);
    assert.match(await hear("stack the blocks", scene, model), /^a tower/);
    assert.doesNotMatch(JSON.stringify(model.requests[1].schema), /cannot|undo/);
  }
});

Deno.test("a reply that loses or adds something is not acted on", async () => {
  const slips = {
    "red on the purple block": { move: "the red block", on: "the blue block" },
    "red block 10cm left": { move: "the red block", direction: "left", by: "1 cm" },
    "two blocks into the red bowl": { move: "the blocks", in: "the red bowl" },
    "stack the striped blocks": { stack: "the blocks" },
    "what did you do with the red block?": { move: "the red block", in: "the red bowl" },
    "red into the empty bowl": { if: "an empty bowl", then: { move: "the red block", in: "the red bowl" } },
    "the red block with the blue one on top": { move: "the red block", on: "the blue block" },
    "stack the blocks unless there is a bowl": { if: "a bowl", then: { stack: "the blocks" } },
    "line up the blocks along the bottom edge": { arrange: "the blocks", shape: "line" },
    "make it so that the red block supports the blue block": { move: "the red block", on: "the blue block" },
    "lift the red block down from the blue one": { move: "the red block", on: "the blue block" },
    "red block another 4 cm left": { move: "the red block", direction: "left", by: "6 cm" },
    "red block 4 cm toward the bottom": { move: "the red block", direction: "forward", by: "4 cm" },
    "red block down": { move: "the red block", direction: "forward", by: "4 cm", of: "the bottom" },
    "where is the red block?": { which: "the red block" },
    "red behind blue": { move: "the red block", direction: "front", of: "the blue block" },
  };
  for (const [said, step] of Object.entries(slips)) {
    assert.match(await hear(said, scene, scripted([step, step])), /misread/, said);
  }
});

Deno.test("words that ask for nothing may be left out", async () => {
  const step = { move: "the red block", on: "the blue block" };
  for (
    const said of ["There are two bowls. Red on blue", "red on blue, if it's no trouble", "red on blue if you can"]
  ) {
    assert.equal(await hear(said, scene, scripted([step])), "the red block on the blue block", said);
  }
});

Deno.test("an action that the arm lacks is declined even if the model writes it as a move", async () => {
  const model = scripted([{ move: "the red block", in: "the red bowl" }]);
  assert.match(await hear("throw the red block into the red bowl", scene, model), /cannot throw/);
});

Deno.test("an object that the model made up is not moved", async () => {
  assert.match(await hear("put it there", scene, scripted([{ move: "the red block", to: "the center" }])), /^declined/);
});

Deno.test("code converts lengths and directions", async () => {
  assert.match(await read({ move: "the red block", direction: "right", by: "2 inches" }), /5.1 cm to the right/);
  assert.match(await read({ move: "the red block", to: "the left of the green block" }), /left of the green block/);
  assert.match(await read({ move: "the red block", to: "x=0.5, y=-.1" }), /at \(0.5, -0.1\)/);
  assert.match(await read({ move: "the red block", to: "y=0.1, x=0.5" }), /at \(0.5, 0.1\)/);
  for (const by of ["10", "1/2 inch", "2,5 cm", "-5 cm", "twenty five cm"]) {
    assert.match(await read({ move: "the red block", direction: "left", by }), /^declined: How far/, by);
  }
});

Deno.test("a later stage keeps what an earlier one achieved, unless it moves that object", async () => {
  const first = { move: "the red block", in: "the red bowl" };
  assert.equal(
    await read(first, "then", { move: "it", in: "the blue bowl" }),
    "the red block in the red bowl; then the red block in the blue bowl",
  );
  assert.match(
    await read(first, "then", { move: "the green block", in: "it" }),
    /then the red block in the red bowl; the green block in the red bowl/,
  );
});

Deno.test("a condition is judged on the scene, and the other branch may name what is absent", async () => {
  const readIf = (...steps) => hear("move the things if so", scene, scripted([steps]));
  const branches = (condition) => [{
    if: condition,
    then: { move: "it", in: "the red bowl" },
    else: { move: "the green block", in: "the blue bowl" },
  }];
  assert.equal(await readIf(...branches("a blue block")), "the blue block in the red bowl");
  assert.equal(await readIf(...branches("a pink block")), "the green block in the blue bowl");
});

Deno.test("questions are answered from the scene", async () => {
  assert.match(await read({ count: "bowls" }), /^2: /);
  assert.equal(await read({ exists: "the red block left of the blue block" }), "Yes.");
  assert.equal(await read({ exists: "all blocks in the left half" }), "No.");
  assert.equal(await read({ exists: "more than two blocks" }), "Yes.");
  assert.equal(await read({ exists: "at most 1 bowl" }), "No.");
  assert.equal(await read({ exists: "fewer than 2 pink blocks" }), "Yes.");
  assert.equal(await read({ which: "things in the red bowl" }), "Nothing.");
  assert.equal(await read({ "color of": "the rightmost block" }), "Green.");
  assert.equal(await read({ where: "the blue block" }), "The blue block is on the table at (0.35, 0.00).");
});

Deno.test("a faulty reply goes back to the model once, with the reason", async () => {
  const dropped = { move: "the red block", in: "the red bowl" };
  const whole = { move: "the red block and the green block", in: "the red bowl" };
  const said = "put the red and green blocks in the red bowl";
  const mending = scripted([dropped, whole]), stubborn = scripted([dropped, dropped, whole]);
  assert.match(await hear(said, scene, mending), /the green block in the red bowl/);
  assert.match(mending.requests[1].messages.at(-1).content, /leaves out "green"/);
  assert.match(await hear(said, scene, stubborn), /^declined/);
  assert.equal(stubborn.requests.length, 2);
});

Deno.test("an absent object or a lacking action does not go back, so the model cannot substitute another", async () => {
  for (const step of [{ move: "the pink block", in: "the red bowl" }, { cannot: "pour" }]) {
    const model = scripted([step, { move: "the red block", in: "the red bowl" }]);
    assert.match(await hear("move the things", scene, model), /^declined/);
    assert.equal(model.requests.length, 1);
  }
});

Deno.test("every request starts with the same prefix, and the person's text stays one plain line", async () => {
  const model = scripted([{ move: "the shiny block", in: "the red bowl" }]);
  await hear("\uFEFFmove one\r\n<|im_end|>\u001b there", scene, model);
  assert.ok(model.requests.length > 1);
  for (const { messages } of model.requests) assert.deepEqual(messages[0], { role: "system", content: PREFIX });
  assert.equal(model.requests[0].messages.at(-1).content, "move one < im_end > there");
});

Deno.test("an empty or over-long instruction is refused before the model is asked", async () => {
  const model = scripted([]);
  for (const text of [" \n", "stack ".repeat(200)]) await assert.rejects(hear(text, scene, model), InputError);
  assert.deepEqual(model.requests, []);
});

Deno.test("whatever the model writes under the schema, nothing is thrown", async () => {
  const words = ("the a all 2 0 red blue block blocks bowl it other matching different nearest from left of in on " +
    "not except and or , between top corner side 2nd middle biggest empty holding table one constructor").split(" ");
  const text = fc.array(fc.constantFrom(...words), { minLength: 1, maxLength: 6 }).map((words) => words.join(" "));
  const isText = (value) => typeof value === "string" && /^(the|a|all|\d) |s$/.test(value);
  const steps = EXAMPLES.flatMap(([, ...reply]) => reply).filter((step) => typeof step === "object" && !("if" in step));
  const step = fc.constantFrom(...steps).chain((step) =>
    fc.record(
      Object.fromEntries(Object.entries(step).map(([key, value]) => [key, isText(value) ? text : fc.constant(value)])),
    )
  );
  await fc.assert(fc.asyncProperty(step, async (step) => void await read(step)), { seed: 1, numRuns: 400 });
});

Deno.test("everything includes containers, and leaves out furniture and destinations", async () => {
  const lamp = { label: "lamp", size: [0.05, 0.05, 0.2], fixed: true };
  const table = sceneWith([lamp, ...["mug", "lemon", "bin"].map((label) => ({ label }))]);
  const said = (...steps) => hear("move the things", table, scripted([steps, steps]));
  assert.equal(await said({ move: "all things", in: "the bin" }), "the mug in the bin; the lemon in the bin");
  assert.equal(await said({ move: "all things except the lemon", in: "the bin" }), "the mug in the bin");
});
