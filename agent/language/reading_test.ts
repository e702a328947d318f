import assert from "node:assert/strict";
import { sceneWith } from "../../intents/test_scenes.ts";
import { hear, scripted } from "./test_model.ts";

const scene = sceneWith(["red block", "blue block", "green block", "sponge", "tray"].map((label) => ({ label })));
const RED_ON_BLUE = { move: "the red block", on: "the blue block" },
  BLUE_ON_RED = { move: "the blue block", on: "the red block" };

Deno.test("a reading that keeps the words and is believed costs one question", async () => {
  const model = scripted([{ move: "the red block", in: "the tray" }]);
  assert.equal(await hear("put the red one in the tray", scene, model), "the red block in the tray");
  assert.equal(model.requests.length, 1);
  assert.deepEqual(model.questions, [
    'They say: "put the red one in the tray"\nDo they want you to just put the red block in the tray?',
  ]);
});

Deno.test("a move that the model doubts gives way to the next reading, and then to a question", async () => {
  const said = "the red block with the blue one on it", doubts = /put the red block on/;
  assert.equal(
    await hear(said, scene, scripted([RED_ON_BLUE, BLUE_ON_RED], undefined, doubts)),
    "the blue block on the red block",
  );
  const stubborn = scripted([RED_ON_BLUE], undefined, doubts);
  assert.equal(await hear(said, scene, stubborn), "declined: Shall I put the red block on the blue block?");
  assert.equal(stubborn.requests.length, 2);
  assert.notDeepEqual(...stubborn.requests.map(({ messages }) => messages));
});

Deno.test("a reading that loses a colour, a number, a side, a shape or a condition gives way to one that keeps it", async () => {
  const toTray = (move) => ({ move, in: "the tray" });
  for (
    const [said, lossy, whole] of [
      ["red and green blocks in the tray", toTray("the red block"), toTray("the red block and the green block")],
      ["two blocks into the tray", toTray("the blocks"), toTray("2 blocks")],
      ["the leftmost block into the tray", toTray("the blocks"), toTray("the leftmost block")],
      ["put the blocks in a pyramid", { group: "the blocks" }, { arrange: "the blocks", shape: "pyramid" }],
      ["stack the blocks unless there is a tray", { stack: "the blocks" }, {
        if: "no tray",
        then: { stack: "the blocks" },
      }],
    ]
  ) {
    assert.equal(
      await hear(said, scene, scripted([lossy, whole])),
      await hear("do so", scene, scripted([whole])),
      said,
    );
  }
});

Deno.test("an object that is spoken of but in no reading is asked about, whether it would move or stay", async () => {
  const red = { move: "the red block", in: "the tray" },
    all = { move: "all things", in: "the tray" },
    sponge = /move the sponge/;
  assert.match(await hear("red block in the tray, the sponge too", scene, scripted([red])), /^declined: Shall I/);
  assert.equal(
    await hear("the sponge, no, the red block in the tray", scene, scripted([red], undefined, sponge)),
    "the red block in the tray",
  );
  assert.match(
    await hear("all in the tray save the sponge", scene, scripted([all], undefined, sponge)),
    /^declined: Shall I/,
  );
});

Deno.test("a verb that no example has is put to the model, and no list decides", async () => {
  const said = "weld the red block to the blue block";
  assert.match(
    await hear(said, scene, scripted([RED_ON_BLUE], undefined, /"weld the block" a way/)),
    /^declined: The arm only picks/,
  );
  assert.equal(
    await hear(said.replace("weld", "plonk"), scene, scripted([RED_ON_BLUE])),
    "the red block on the blue block",
  );
});

Deno.test("a refusal of what is only a move is read again with that way out closed", async () => {
  const model = scripted([{ cannot: "put" }, { stack: "the blocks" }]);
  assert.match(await hear("stack the blocks", scene, model), /^a tower/);
  assert.doesNotMatch(JSON.stringify(model.requests[1].schema), /cannot|undo/);
});

Deno.test("an absent object or a lacking skill is not read again, so the model cannot substitute another", async () => {
  for (const step of [{ move: "the pink block", in: "the tray" }, { cannot: "pour" }]) {
    const model = scripted([step, RED_ON_BLUE], undefined, /pour/);
    assert.match(await hear("pink block in the tray", scene, model), /^declined/);
    assert.equal(model.requests.length, 1);
  }
});

Deno.test("neither a filler nor a remark hides a part of the request", async () => {
  const welding = scripted([RED_ON_BLUE], undefined, /"weld the/);
  assert.match(
    await hear("um I want you to weld the red block to the blue block", scene, welding),
    /^declined: The arm only/,
  );
  const filed = scripted([[RED_ON_BLUE, { remark: "the sponge in the tray" }]]);
  assert.match(await hear("red on blue and the sponge in the tray", scene, filed), /^declined: Shall I/);
});

Deno.test("a word that only stands where a verb would is no reason to ask", async () => {
  const model = scripted([RED_ON_BLUE], undefined, /"know/);
  assert.equal(await hear("I know it wobbles, but red on blue", scene, model), "the red block on the blue block");
});

Deno.test("what the model makes of an absent object, once it sees the table, is only offered", async () => {
  const model = scripted([{ move: "the mop", in: "the tray" }, { move: "the sponge", in: "the tray" }]);
  const heard = await hear("what I clean with goes in the tray", scene, model);
  assert.equal(heard, "declined: Shall I put the sponge in the tray?");
  assert.match(model.requests[1].messages.at(-1).content, /^Table: red block, .*sponge, tray\n/);
});

Deno.test("the sentence can single out an object that its name alone does not", async () => {
  const model = scripted([{ move: "the squidgy", in: "the tray" }], /By "squidgy", do they mean the sponge/);
  assert.equal(await hear("the squidgy, for wiping, in the tray", scene, model), "the sponge in the tray");
});

Deno.test("a container that is spoken of but in no reading is asked about", async () => {
  const said = "red on blue, and green in the tray too", steps = [[RED_ON_BLUE]];
  assert.match(await hear(said, scene, scripted(steps, undefined, /move the green/)), /^declined: Shall I/);
});

Deno.test("other words for the table mean it, unless an object is called so", async () => {
  const model = scripted([{ move: "the sponge", on: "the board" }]);
  assert.equal(await hear("sponge on the board", scene, model), "the sponge on the table");
  const kitchen = sceneWith([{ label: "sponge" }, { label: "cutting board", size: [0.15, 0.15, 0.02] }]);
  assert.equal(await hear("sponge on the board", kitchen, model), "the sponge on the cutting board");
});

Deno.test("a move that the model accepts is still asked about if it likes the roles better swapped", async () => {
  const model = scripted([RED_ON_BLUE]);
  async function complete(request) {
    const reply = await model.complete(request), question = request.messages.at(-1).content;
    const yes = question.includes("put the red block on") ? 0.85 : 0.98;
    return { ...reply, firstTokens: [{ token: "yes", probability: yes }, { token: "no", probability: 1 - yes }] };
  }
  assert.match(await hear("the red block supports the blue", scene, { ...model, complete }), /^declined: Shall I/);
});
