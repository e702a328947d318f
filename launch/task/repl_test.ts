import assert from "node:assert/strict";
import { Agent } from "../../agent/agent.ts";
import { scripted } from "../../agent/language/test_model.ts";
import { emptyExperience } from "../../agent/experience/experience.ts";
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
async function talk(
  turns,
  { rules = {}, signal = new AbortController().signal, agrees, doubts, memory, approve, prefill, pause } = {},
) {
  let scene = start;
  const said = [],
    lines = turns.map(([line]) => line),
    model = scripted(turns.flatMap(([, ...reply]) => reply), agrees, doubts);
  const robot = {
    ...stillRobot("test", start),
    rules,
    observe: () => Promise.resolve(scene),
    execute(option) {
      scene = intendedScene(scene, option);
      return Promise.resolve({ result: "released" });
    },
  };
  const agent = new Agent({
    robot,
    model: { ...model, prefill, affords: () => 1, stays: () => 1 },
    ...approve ? { approve } : { yes: true },
    ...memory && { memory },
  });
  await runRepl({ agent, ended: signal }, {
    hear: () => Promise.resolve(pause?.()).then(() => lines.shift()),
    greet: (line) => said.push(line),
    reply: (words) => said.push(...words),
  });
  return { scene, said, model, agent, unheard: lines };
}

const GREEN_IN_BOWL = ["green into the bowl", { move: "the green block", in: "the bowl" }];

Deno.test("the other ones are those that have not been moved", async () => {
  const { scene, model } = await talk([GREEN_IN_BOWL, ["now the others", { move: "the other ones", in: "the box" }]]);
  assert.deepEqual(objectOf(scene, "green").supports, ["bowl"]);
  for (const id of ["red", "blue"]) assert.notDeepEqual(objectOf(scene, id).pose, objectOf(start, id).pose);
  assert.match(model.requests[1].messages.at(-1).content, /before: put the green block in the bowl.*now the others/);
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

Deno.test("an answer is read after the request that was asked about", async () => {
  const { scene, said, model } = await talk([
    ["um, block into the bowl", { move: "the block", in: "the bowl" }],
    ["the green one", GREEN_IN_BOWL[1]],
  ]);
  assert.match(said[1], /^Which is meant/);
  assert.equal(model.requests[1].messages.at(-1).content, "(asked: put the block in the bowl) the green one");
  assert.deepEqual(objectOf(scene, "green").supports, ["bowl"]);
});

Deno.test("a doubted reading is carried out on a yes, and only then", async () => {
  const model = { agrees: /answer "sure"/, doubts: /Do they want/ }, doubted = [...GREEN_IN_BOWL, GREEN_IN_BOWL[1]];
  assert.deepEqual(differences(start, (await talk([doubted, ["sure"]], model)).scene), ["green"]);
  assert.deepEqual(differences(start, (await talk([doubted, ["no", { remark: "no" }], ["sure"]], model)).scene), []);
});

Deno.test("an undo does not reach past a declined turn without asking", async () => {
  const turns = [GREEN_IN_BOWL, ["paint it", { cannot: "paint" }], ["oops", { undo: "last move" }]];
  const model = { agrees: /answer "sure"/, doubts: /"paint the block" a way/ },
    { scene, said } = await talk(turns, model);
  assert.deepEqual(differences(start, scene), ["green"]);
  assert.match(said.at(-1), /moved nothing. Shall I put the green block back/);
  assert.deepEqual(differences(start, (await talk([...turns, ["sure"]], model)).scene), []);
});

Deno.test("a preference outlasts the agent, outranks common sense, and can be forgotten", async () => {
  let text;
  const preferences = {
    place: "memory",
    read: () => Promise.resolve(text),
    write: (it) => Promise.resolve(void (text = it)),
  };
  const options = () => ({
    agrees: /belong in the bowl/,
    memory: { experience: emptyExperience(), replies: new Map(), preferences },
  });
  const rule = ["green blocks live in the box", { store: "green blocks", in: "the box" }],
    tidy = ["tidy the green block", { tidy: "the green block" }];
  const homeOfGreen = async () => objectOf((await talk([tidy], options())).scene, "green").supports;

  await talk([rule], { ...options(), approve: () => Promise.resolve(false) });
  assert.equal(text, undefined);
  const { agent } = await talk([rule], options());
  assert.deepEqual(await agent.preferences(), [{ things: "green blocks", place: "the box" }]);
  assert.deepEqual(await homeOfGreen(), ["box"]);
  assert.equal(await agent.forgetPreference("Green blocks"), true);
  assert.deepEqual(await homeOfGreen(), ["bowl"]);
});

Deno.test("things are put back each from its own last move, and what is to be left stays", async () => {
  const blueInBox = ["blue into the box", { move: "the blue block", in: "the box" }],
    both = "the green block and the blue block";
  assert.deepEqual(
    differences(start, (await talk([GREEN_IN_BOWL, blueInBox, ["return them", { undo: both }]])).scene),
    [],
  );
  const { scene } = await talk([["go", { move: both, in: "the box" }], ["go", [{ undo: "last move" }, {
    leave: "the green block",
  }]]]);
  assert.deepEqual(differences(start, scene), ["green"]);
});

Deno.test("a preference keeps its exception, and the things that a pronoun stood for", async () => {
  const rule = ["go", [{ store: "blocks", in: "the box" }, { leave: "the green block" }]];
  const { scene, agent } = await talk([rule, ["go", { tidy: "all things" }]]);
  assert.deepEqual([objectOf(scene, "green").supports, await agent.preferences()], [[], [{
    things: "blocks",
    place: "the box",
    except: "the green block",
  }]]);
  const pointed = await talk([GREEN_IN_BOWL, ["go", { store: "those", in: "the box" }]]);
  assert.deepEqual(await pointed.agent.preferences(), [{ things: "the green block", place: "the box" }]);
});

Deno.test("while the person types, the model reads the start of the next prompt, until the conversation ends", async () => {
  const prefills = [];
  let next = Promise.withResolvers();
  function prefill(messages, signal) {
    prefills.push({ messages, signal });
    next.resolve();
    return Promise.reject(new Error("The server is down"));
  }
  const pause = () => (next = Promise.withResolvers()).promise;
  const { scene, model } = await talk([GREEN_IN_BOWL], { prefill, pause });

  assert.deepEqual(objectOf(scene, "green").supports, ["bowl"]);
  assert.deepEqual(prefills.map(({ signal }) => signal.aborted), [true, true]);
  const start = prefills[0].messages.slice(0, -1);
  assert.ok(start.length > 1);
  assert.deepEqual(model.requests[0].messages.slice(0, start.length), start);
});
