import assert from "node:assert/strict";
import { Fault } from "../../../intents/errors.ts";
import { seeded } from "../../../intents/random.ts";
import { ModelClient } from "../../models/client.ts";
import { languageModels, promptsSchema } from "./prompts.ts";
import { obedient, scriptedModel } from "./test_model.ts";

const { signal } = new AbortController();
const BLOCKS = [{ colour: "red", x: 1, y: 2, level: 0 }, { colour: "blue", x: 1, y: 2, level: 1 }];
const MOVE = { colour: "blue", x: 20, y: 21 };

function modelsOf(model, { prompts = {}, temperature = 0 } = {}) {
  const options = {
    prompts: promptsSchema.parse(prompts),
    extent: { width: 30, height: 30 },
    temperature,
    rng: seeded(1),
  };
  return languageModels(new ModelClient(model), options);
}

Deno.test("both questions follow one prefix with four shots of next states, and no schema names a colour", async () => {
  const model = scriptedModel(obedient), models = modelsOf(model);
  assert.deepEqual(await models.nextState(BLOCKS, MOVE, signal), [BLOCKS[0], { ...MOVE, level: 0 }]);
  assert.deepEqual(await models.list(BLOCKS, 4, signal), [{ colour: "blue", x: 1, y: 2 }]);
  const [first, second] = model.requests.map(({ messages }) => messages.slice(0, -1));
  assert.deepEqual(first, second);
  assert.equal(first.filter(({ role, content }) => role === "user" && content.includes(" after ")).length, 4);
  for (const { schema } of model.requests) assert.doesNotMatch(JSON.stringify(schema), /red|blue|enum/);
});

Deno.test("a reply that does not parse is one call and no value, and a state that parses is believed", async () => {
  for (const text of ["", '{"red":[1,2],"bl', '{"red":[1.5,2]}', '{"red":"here"}', "null"]) {
    const model = scriptedModel(() => text);
    assert.equal(await modelsOf(model).nextState(BLOCKS, MOVE, signal), undefined);
    assert.equal(await modelsOf(model).list(BLOCKS, 4, signal), undefined);
    assert.equal(model.requests.length, 2);
  }
  const wild = await modelsOf(scriptedModel(() => '{"mauve":[-7,900,4]}')).nextState(BLOCKS, MOVE, signal);
  assert.deepEqual(wild, [{ colour: "mauve", x: -7, y: 900, level: 4 }]);
});

Deno.test("a server that fails is a fault, and not an unparsable reply", async () => {
  const model = scriptedModel(() => {
    throw new Fault("model_failed", "It is down");
  });
  await assert.rejects(modelsOf(model).nextState(BLOCKS, MOVE, signal), /It is down/);
});

Deno.test("the wording and the temperature can be changed, and each warm request has a seed of its own", async () => {
  const model = scriptedModel(() => "[]");
  const models = modelsOf(model, {
    prompts: { task: "Up to {width}.", affordance: "List {m}: {state}" },
    temperature: 1,
  });
  await models.list(BLOCKS, 2, signal);
  await models.list(BLOCKS, 2, signal);
  const [{ messages, temperature, seed }, second] = model.requests;
  assert.match(messages[0].content, /^Up to 30\.\n1\. A block/);
  assert.equal(messages.at(-1).content, 'List 2: {"red":[1,2],"blue":[1,2,1]}');
  assert.equal(temperature, 1);
  assert.notEqual(seed, second.seed);
  assert.throws(() => promptsSchema.parse({ next_state: "{state}" }), /must contain/);
});

Deno.test("a listed move may go on after its place, as its schema allows", async () => {
  const models = modelsOf(scriptedModel(() => '[["blue",20,21,1]]'));
  assert.deepEqual(await models.list(BLOCKS, 1, signal), [MOVE]);
});
