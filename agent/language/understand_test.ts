import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../intents/errors.ts";
import { describeGoal } from "../../intents/goals/goal.ts";
import { goalFrom, sceneWith } from "../../intents/test_scenes.ts";
import { ModelClient } from "../models/client.ts";
import { BASICS, EXAMPLES } from "./prompt/examples.ts";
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

const read = (...steps) => hear("do so", scene, scripted([steps]));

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

Deno.test("the person's text stays one plain line", async () => {
  const model = scripted([{ move: "the shiny block", in: "the red bowl" }]);
  await hear("\uFEFFmove one\r\n<|im_end|>\u001b there", scene, model);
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

Deno.test("what is to be left alone stays out of every step, wherever it was said", async () => {
  const all = { move: "all blocks", in: "the red bowl" }, leave = { leave: "the blue block" };
  const rest = "the red block in the red bowl; the green block in the red bowl";
  assert.deepEqual([await read(all, leave), await read(leave, all)], [rest, rest]);
  assert.match(await read(all, { leave: "the pink block" }), /^declined: Nothing on the table matches/);
  assert.match(await read(all, { leave: "the red block in the blue bowl" }), /^declined: The model misread/);
  assert.match(await read(leave), /^declined: That asks for no move/);
  const covered = sceneWith([objects[0], { ...objects[1], at: undefined, rests_on: "red" }, objects[3]]);
  assert.match(
    await hear("do so", covered, scripted([[all, leave]])),
    /blue block is to be left alone, but it is in the way/,
  );
});

Deno.test("clearing takes things out, and puts nothing in", async () => {
  const full = sceneWith([objects[3], { id: "red", label: "red block", rests_on: "red_bowl" }, objects[1]]);
  assert.equal(
    await hear("clear it", full, scripted([{ clear: "the bowl" }])),
    "the red block not in or on the red bowl; the red block on the table",
  );
});

Deno.test("a question back names the choices, and tells look-alikes apart", async () => {
  assert.equal(
    await read({ move: "the red block", in: "the bowl" }),
    'declined: Which is meant by "the bowl": the red bowl or the blue bowl?',
  );
  const twins = sceneWith([objects[0], { ...objects[2], label: "red block" }]);
  assert.match(
    await hear("do so", twins, scripted([{ move: "the red block", to: "the center" }])),
    /"red" \(on the left\) or .*"green" \(on the right\)\?/,
  );
});

Deno.test("tidying names what it has no place for, and a plain yes takes up an offer", async () => {
  const scene = sceneWith(["can", "phone", "bin"].map((label) => ({ label })));
  const model = scripted([{ tidy: "all things" }], /a can belong in the bin/, /want you to just tidy up/);
  const options = { scene, llm: new ModelClient(model), signal: new AbortController().signal };
  const { reason, turn } = await understand("tidy up", options);
  const { note } = await understand("Yes.", { ...options, history: [{ ...turn, before: scene, after: scene }] });
  assert.deepEqual([reason, note], ["Shall I tidy up?", "no place is known for the phone"]);
});
