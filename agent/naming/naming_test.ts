import assert from "node:assert/strict";
import { Fault } from "../../intents/errors.ts";
import { Agent } from "../agent.ts";
import { emptyExperience } from "../experience/experience.ts";
import { cameraRobot, nameStore, seeingModel, thing } from "./test_camera.ts";

const CAN = thing("can", "white can", [0.5, 0.2]), TWIN = thing("twin", "white can", [0.5, -0.2]);
const RED = thing("red", "red block", [0.4, 0]), BLUE = thing("blue", "blue block", [0.6, 0]);
const VASE_RULE = { never_move: ["vase"] }, ABSENT_RULE = { ...VASE_RULE, may_be_absent: ["vase"] };
const STACK = { goal: { on: ["red", "blue"] } };

const at = (object, place, rest) => thing(object.id, object.label, place, rest);
const moving = (id) => ({ goal: { place: [id, [0.35, 0.1]] } });
const labelsOf = async (agent) => (await agent.observe()).objects.map(({ label }) => label);

/** Each call of what this gives is another run on one robot. */
function lab() {
  const names = nameStore();
  return (objects, rules, options) => {
    const robot = cameraRobot(objects, rules), memory = { experience: emptyExperience(), replies: new Map(), names };
    return Object.assign(new Agent({ robot, memory, yes: true, ...options }), { robot });
  };
}

Deno.test("a model names each object once, and its measured words still find it", async () => {
  const visionModel = seeingModel("Green soup tin.", "It is <b>hard</b> to say", "Bowl");
  const agent = lab()([CAN, RED, BLUE], {}, { visionModel });
  assert.deepEqual(await labelsOf(agent), ["white soup tin", "red block", "blue bowl"]);
  assert.equal((await agent.observe()).objects[2].form, "solid");
  for (const name of ["blue block", "blue bowl", { label: "blue cube" }, { label: "bowl" }]) {
    assert.deepEqual((await agent.plan({ goal: { on: ["red", name] } })).steps[0].option.supports, ["blue"]);
  }
  assert.equal((await agent.run(moving({ label: "soup" }))).status, "done");
  assert.deepEqual(visionModel.requests.map(({ messages }) => messages[0].images.length), [1, 1, 1]);
});

Deno.test("the task's model names objects if it sees, and one that does not see cannot be made to", async () => {
  const run = lab(), blind = { ...seeingModel(), supports: undefined };
  assert.deepEqual(await labelsOf(run([CAN], {}, { model: seeingModel("jar") })), ["white jar"]);
  assert.deepEqual(await labelsOf(run([CAN], {}, { model: seeingModel("jar"), visionModel: false })), ["white can"]);
  assert.deepEqual(await labelsOf(run([CAN], {}, { model: blind })), ["white can"]);
  assert.throws(() => run([CAN], {}, { visionModel: blind }), /cannot see images/);
  const down = { ...seeingModel(), complete: () => Promise.reject(new Fault("model_failed", "It is down")) };
  assert.match((await run([RED, BLUE], {}, { visionModel: down }).run(STACK)).reason, /It is down/);
});

Deno.test("a person's name outranks the model's and the shape's, and is known again in another place", async () => {
  const run = lab(), first = run([RED, BLUE], {}, { visionModel: seeingModel("die", "die") });
  await first.observe();
  await first.rename("red", { label: "sponge" });
  assert.deepEqual(await labelsOf(first), ["sponge", "blue die"]);

  const visionModel = seeingModel("die"), dimmer = { size: [0.043, 0.038, 0.041], colour: [165, 44, 35] };
  const next = run([BLUE, { ...at(RED, [0.4, 0.25], dimmer), id: "other" }], {}, { visionModel });
  assert.deepEqual([await labelsOf(next), visionModel.requests.length], [["blue die", "sponge"], 1]);
  const movedBy = async (label) => (await next.plan(moving({ label }))).steps.map(({ option }) => option.object);
  assert.deepEqual([await movedBy("block"), await movedBy("red sponge")], [["blue"], ["other"]]);
  await next.forget("other");
  assert.deepEqual(await labelsOf(run([RED])), ["red block"]);
});

Deno.test("what is marked as furniture is not moved, and bad names are refused", async () => {
  const run = lab(), agent = run([RED, BLUE]);
  await agent.rename("red", { fixed: true });
  assert.notEqual((await run([RED, BLUE]).run(STACK)).status, "done");
  for (const renaming of [{}, { label: " " }, { label: "?!" }, { label: "x".repeat(201) }, { fixed: "no" }, "vase"]) {
    await assert.rejects(agent.rename("red", renaming), { name: "InputError" });
  }
  await assert.rejects(agent.rename("green", { label: "vase" }), /Valid ids: "red", "blue"/);
});

Deno.test("only a robot whose objects are not found in pictures is taken at its labels' word", async () => {
  const statusOf = async (objects) => {
    const robot = Object.assign(cameraRobot(objects, ABSENT_RULE), { photograph: () => Promise.resolve(undefined) });
    return (await new Agent({ robot, yes: true }).run(STACK)).status;
  };
  const tagged = [RED, BLUE].map(({ colour: _, ...object }) => object);
  assert.deepEqual([await statusOf(tagged), await statusOf([RED, BLUE])], ["done", "declined"]);
  const agent = new Agent({ robot: { ...cameraRobot(tagged), photograph: undefined } });
  await assert.rejects(agent.rename("red", { label: "vase" }), /in its profile/);
});

Deno.test("look-alikes keep their names by place, also after the arm has moved them", async () => {
  const run = lab(), first = run([CAN, TWIN]);
  await first.rename("can", { label: "salt" });
  await first.rename("twin", { label: "sugar" });
  assert.equal((await first.run(moving("salt"))).status, "done");
  const swapped = first.robot.objects.map((object, i) => ({ ...object, id: `id ${1 - i}` })).toReversed();
  assert.deepEqual(await labelsOf(run(swapped)), ["sugar", "salt"]);
  assert.deepEqual(await labelsOf(run([at(CAN, [0.6, 0.1]), at(TWIN, [0.6, -0.1])])), ["white can", "white can"]);
});

Deno.test("with nobody to ask, a rule's name that no person has given moves nothing, whatever a model says", async () => {
  for (const rules of [VASE_RULE, ABSENT_RULE, { never_load: ["white vase"] }]) {
    for (const options of [{}, { visionModel: seeingModel("vase", "toy", "toy") }, { identify: () => ["nothing"] }]) {
      const agent = lab()([CAN, RED, BLUE], rules, options), { status, reason } = await agent.run(STACK);
      assert.deepEqual([status, agent.robot.moved], ["declined", []]);
      assert.match(reason, /vase".*afford name/);
    }
  }
});

Deno.test("a rule in measured words needs no question, and holds under any name", async () => {
  const agent = lab()([CAN, RED, BLUE], { never_move: ["white can"] }, { visionModel: seeingModel("jar", "a", "b") });
  assert.equal((await agent.run(STACK)).status, "done");
  await agent.rename("can", { label: "salt" });
  assert.match((await agent.run(moving("salt"))).reason, /never be moved/);
});

Deno.test("a colour that the camera has no word for is not a measured word", async () => {
  const statusOf = async (name) =>
    (await lab()([RED, BLUE], { never_move: [name], may_be_absent: [name] }).run(STACK)).status;
  assert.deepEqual([await statusOf("green block"), await statusOf("gold block")], ["done", "declined"]);
});

Deno.test("the question shows the picture and the choices, and its answer is remembered", async () => {
  const run = lab(), questions = [], identify = (question) => questions.push(question) && Promise.resolve(["can"]);
  assert.match((await run([CAN, RED, BLUE], VASE_RULE, { identify }).run(moving("can"))).reason, /vase must never/);
  const [{ name, choices, picture }] = questions, ids = ["can", "red", "blue"];
  assert.deepEqual([name, choices.map(({ id }) => id), picture.outlines.map(({ id }) => id)], ["vase", ids, ids]);

  const next = run([at(CAN, [0.6, 0.25]), RED, BLUE, thing("new", "blue can", [0.4, -0.2])], VASE_RULE);
  assert.equal((await next.run(STACK)).status, "done");
  assert.match((await next.run(moving("can"))).reason, /vase must never/);
});

Deno.test("a look-alike of the vase is protected, until a person says what it is", async () => {
  const run = lab(), lying = at(TWIN, [0.5, -0.2], { size: [0.12, 0.06, 0.06] });
  await run([CAN]).rename("can", { label: "vase" });
  for (const twin of [TWIN, lying]) {
    assert.match((await run([CAN, twin], VASE_RULE).run(moving("twin"))).reason, /never be moved/);
  }
  await run([CAN, TWIN]).rename("twin", { label: "salt" });
  assert.equal((await run([CAN, TWIN], VASE_RULE).run(moving("twin"))).status, "done");
});

Deno.test("what stands where the vase stood is protected when a look-alike has taken its name", async () => {
  const run = lab(), seenAmiss = at(CAN, [0.5, 0.2], { size: [0.1, 0.06, 0.12] });
  await run([CAN]).rename("can", { label: "vase" });
  for (const _ of ["today", "tomorrow"]) {
    assert.match((await run([seenAmiss, TWIN], VASE_RULE).run(moving("can"))).reason, /never be moved/);
  }
});

Deno.test("a vase that is not recognised is asked for again, even if another is, or it may be absent", async () => {
  const run = lab(), other = thing("other", "blue can", [0.4, -0.2]), first = run([CAN, other]);
  for (const id of ["can", "other"]) await first.rename(id, { label: "vase" });
  const today = [{ ...CAN, colour: [90, 90, 90] }, other, RED, BLUE];
  assert.match((await run(today, ABSENT_RULE).run(STACK)).reason, /not recognised now/);
  await run(today).rename("can", { label: "vase" });
  assert.equal((await run(today, ABSENT_RULE).run(STACK)).status, "done");
});

Deno.test('"none" holds for the objects that were shown, and not for one that comes in mid-task', async () => {
  const run = lab(), identify = () => Promise.resolve([]), third = thing("third", "white block", [0.4, -0.2]);
  await assert.rejects(run([RED, BLUE, third], VASE_RULE, { identify }).run(STACK), /matches nothing/);
  const tower = { goal: { stack: ["blue", "red", "third"] } };
  assert.equal((await run([at(RED, [0.4, 0.1]), BLUE, third], ABSENT_RULE).run(tower)).status, "done");

  for (const [options, status, moved] of [[{}, "declined", 1], [{ identify: () => ["can"] }, "done", 2]]) {
    const agent = run([RED, BLUE, third], ABSENT_RULE, options), { robot } = agent;
    agent.subscribe(({ type }) => type === "moving" && robot.moved.length === 0 && robot.objects.push(CAN));
    assert.deepEqual([(await agent.run(tower)).status, robot.moved.length], [status, moved]);
  }
});

Deno.test("a name does not follow an id into another connection", async () => {
  const agent = lab()([CAN, RED]);
  await agent.rename("can", { label: "vase" });
  Object.assign(agent.robot, { halted: new AbortController().signal });
  agent.robot.objects = [{ ...CAN, id: "red" }, { ...RED, id: "can" }];
  assert.deepEqual(await labelsOf(agent), ["vase", "red block"]);
});

Deno.test("names that cannot be read end the task, and are not written over", async () => {
  const names = nameStore("{ cut"), memory = { experience: emptyExperience(), replies: new Map(), names };
  const agent = new Agent({ robot: cameraRobot([RED, BLUE]), memory, yes: true });
  assert.match((await agent.run(STACK)).reason, /names in a test cannot be read/);
  await assert.rejects(agent.rename("red", { label: "vase" }), { name: "Fault" });
  assert.equal(await names.read(), "{ cut");
});

Deno.test("a proposal and an approval have the picture, with what will move marked, as plain data", async () => {
  const shown = [], events = [], approve = ({ picture }) => Promise.resolve(shown.push(picture) > 0);
  const agent = lab()([RED, BLUE], {}, { yes: false, approve, onEvent: (event) => events.push(event) });
  const proposal = await agent.plan(STACK);
  await agent.execute(proposal);
  assert.deepEqual(shown, [proposal.picture]);
  const marks = proposal.picture.outlines.map(({ moves, target }) => [moves, target !== undefined]);
  assert.deepEqual(marks, [[true, true], [undefined, false]]);

  const pictures = events.flatMap(({ picture }) => picture ?? []);
  assert.deepEqual(JSON.parse(JSON.stringify(pictures)), pictures);
  assert.equal(new Set(pictures.map(({ jpeg }) => jpeg)).size, 2);
});

Deno.test("names that were stored in version 1 are read", async () => {
  const names = nameStore(
    '{"version":1,"notes":[{"key":"a","is":["vase"],"isNot":["egg"],"size":[0.06,0.06,0.12],"form":"solid",' +
      '"colour":[235,235,230],"position":[0.5,0.2,0.06],"label":"urn","fixed":true,"away":false}]}',
  );
  const memory = { experience: emptyExperience(), replies: new Map(), names };
  const { objects: [{ label, otherLabels, fixed }] } = await new Agent({ robot: cameraRobot([CAN]), memory }).observe();
  assert.deepEqual([label, otherLabels, fixed], ["urn", ["white can", "vase"], true]);
});
