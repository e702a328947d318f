import assert from "node:assert/strict";
import { Agent } from "../../agent/agent.ts";
import { scripted } from "../../agent/language/test_model.ts";
import { Stopped } from "../../intents/errors.ts";
import { differences, intendedScene } from "../../intents/option.ts";
import { objectOf } from "../../intents/scene.ts";
import { stillRobot } from "../../intents/still_robot.ts";
import { sceneWith } from "../../intents/test_scenes.ts";
import { runRepl } from "./repl.ts";

const start = sceneWith([
  { id: "red", label: "red block" },
  { id: "blue", label: "blue block", rests_on: "red" },
  { id: "green", label: "green block" },
  { id: "bowl", label: "bowl" },
  { id: "box", label: "box" },
]);

/** Holds a conversation on a table where every plan comes true. A turn is what is said, and the model's reply. */
async function talk(turns, { rules = {}, signal = new AbortController().signal } = {}) {
  let scene = start;
  const said = [], lines = turns.map(([line]) => line), model = scripted(turns.flatMap(([, ...reply]) => reply));
  const robot = {
    ...stillRobot("test", start),
    rules,
    observe: () => Promise.resolve(scene),
    execute(option) {
      scene = intendedScene(scene, option);
      return Promise.resolve({ result: "released" });
    },
  };
  const agent = new Agent({ robot, model: { ...model, affords: () => 1, stays: () => 1 }, yes: true });
  await runRepl({ agent, ended: signal }, {
    hear: () => Promise.resolve(lines.shift()),
    greet: (line) => said.push(line),
    reply: (words) => said.push(...words),
  });
  return { scene, said, model, unheard: lines };
}

const GREEN_IN_BOWL = ["green into the bowl", { move: "the green block", in: "the bowl" }];

Deno.test("the other ones are those that have not been moved", async () => {
  const { scene, model } = await talk([GREEN_IN_BOWL, ["now the others", { move: "the other ones", in: "the box" }]]);
  assert.deepEqual(objectOf(scene, "green").supports, ["bowl"]);
  for (const id of ["red", "blue"]) assert.notDeepEqual(objectOf(scene, id).pose, objectOf(start, id).pose);
  assert.match(model.requests[1].messages.at(-1).content, /green into the bowl.*now the others/);
});

Deno.test("each undo takes back one more turn, with what had to be cleared away for it", async () => {
  const redInBox = ["red into the box", { move: "the red block", in: "the box" }],
    undo = ["undo that", { undo: "last move" }];
  const once = await talk([GREEN_IN_BOWL, redInBox, undo]);
  assert.deepEqual(differences(start, once.scene), ["green"]);
  const { scene, said } = await talk([
    GREEN_IN_BOWL,
    redInBox,
    undo,
    ["what is where?", { count: "bowls" }],
    undo,
    undo,
  ]);
  assert.deepEqual(differences(start, scene), []);
  assert.equal(said.at(-1), "There is nothing to undo.");
});

Deno.test("why shows what the model was asked and answered and what the guard refused, and asks nothing", async () => {
  const { said, model } = await talk([GREEN_IN_BOWL, ["Why?"]], { rules: { never_move: ["green"] } });
  const why = said.slice(2).join("\n");
  assert.match(why, /Asked \(instruction\): green into the bowl\n.*"move":"the green block"/);
  assert.match(why, /never_move/);
  assert.equal(model.requests.length, 1);
});

Deno.test("a bad line spoils one turn, and quit or a stop ends the conversation", async () => {
  const { said, unheard } = await talk([
    ["x".repeat(2000)],
    [""],
    GREEN_IN_BOWL,
    ["what did you do?", { recap: "last move" }],
    ["quit"],
    ["more"],
  ]);
  assert.match(said[1], /longer than the limit/);
  assert.equal(said.at(-1), "I put the green block in the bowl.");
  assert.deepEqual(unheard, ["more"]);
  await assert.rejects(talk([["why"], GREEN_IN_BOWL], { signal: AbortSignal.abort(new Stopped("Stopped")) }), Stopped);
});
