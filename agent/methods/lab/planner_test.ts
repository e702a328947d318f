import assert from "node:assert/strict";
import { goalHolds } from "../../../intents/goals/goal.ts";
import { objectOf } from "../../../intents/scene.ts";
import { goalFrom, sceneWith } from "../../../intents/test_scenes.ts";
import { Agent } from "../../agent.ts";
import { emptyExperience } from "../../experience/experience.ts";
import { lifted } from "../mod.ts";
import { wordsOfClaim } from "./beliefs/claims.ts";
import { trialsIn, wordsOfTrial } from "./beliefs/trials.ts";
import { evenly, judgeOf, kitchen, labRobot, LEANING, noisyJudge, TASKS, TRUE_SKILLS } from "./test_lab.ts";

const truth = noisyJudge(evenly(0));
const sure = async (question, signal) => await truth(question, signal) > 0.5 ? 0.99 : 0.01;
/** Right but for some claims. */
const wrongAbout = (answers) => (question, signal) =>
  Promise.resolve(answers[wordsOfClaim(question)] ?? sure(question, signal));
const agentOf = (robot, { judge, onQuestion, ...lab } = {}, more = {}) =>
  new Agent({
    robot,
    method: lifted({ lab: { ...lab, judge: judge && judgeOf(judge, onQuestion) } }),
    yes: true,
    ...more,
  });
const wordsOf = ({ steps }) => steps.map(({ words, outcome }) => outcome === "as intended" ? words : `FAILED ${words}`);
const told = ({ kinds, needs, makes }) => ({ kinds, needs, makes });
const SMALL = [0.04, 0.04, 0.02];
const FILL = { goal: { is: ["kettle", "full"] } };

Deno.test("with a model that is right and trusted, each task takes its fewest steps", async () => {
  for (const { goal, steps } of TASKS) {
    const result = await agentOf(labRobot(kitchen()), { judge: sure }).run({ goal });
    assert.deepEqual([result.status, result.steps.length], ["done", steps], wordsOf(result).join(", "));
  }
});

Deno.test("with a model that is wrong one time in seven, tasks are still truly done", async () => {
  for (const seed of [0, 5]) {
    const robot = labRobot(kitchen()), { goal } = TASKS[seed];
    const { status } = await agentOf(robot, { judge: noisyJudge(LEANING, seed) }).run({ goal });
    assert.deepEqual([status, goalHolds(goalFrom(robot.truth(), goal), robot.truth())], ["done", true]);
  }
});

Deno.test("without affordances only whole next states are asked for, and more of them", async () => {
  const questionsWith = async (affordances) => {
    const asked = [], lab = { judge: sure, affordances, onQuestion: (question) => asked.push(question) };
    assert.equal(
      (await agentOf(labRobot(kitchen()), lab).run({ goal: { is: ["plate", "clean"] } })).status,
      "done",
    );
    return asked;
  };
  const partial = await questionsWith(true), full = await questionsWith(false);
  assert.ok(full.every(({ given }) => given) && full.length > partial.length, `${full.length}, ${partial.length}`);
});

Deno.test("one plan mixes the lab's skills with pick and place, by a person's word alone", async () => {
  const goal = [{ inside: ["apple", "bin"] }, { is: ["bin", "closed"] }];
  const agent = agentOf(labRobot(kitchen(), { told })), { plan } = await agent.plan({ goal });
  const words = ["unlock the bin with the key", "open the bin", "put the apple in the bin", "close the bin"];
  assert.deepEqual(plan.steps.map((step) => step.words), words);
  assert.deepEqual(wordsOf(await agent.run({ goal })), words);
  assert.deepEqual(wordsOf(await agent.run({ goal: { outside: ["apple", "bin"] } }))[0], "open the bin");
});

Deno.test("a wrong yes costs one attempt, and the next task neither repeats it nor asks anything new", async () => {
  const asked = new Set(), judge = wrongAbout({ "pour: works while source is closed": 0.55 });
  const onQuestion = (question) => asked.add(JSON.stringify(question));
  const memory = { experience: emptyExperience(), replies: new Map() };
  const run = async () => wordsOf(await agentOf(labRobot(kitchen()), { judge, onQuestion }, { memory }).run(FILL));
  const right = ["open the bottle", "pour the bottle into the kettle"];
  assert.deepEqual(await run(), [`FAILED ${right[1]}`, ...right]);
  const cold = asked.size;
  assert.deepEqual([await run(), asked.size], [right, cold]);
});

Deno.test("only the correction recovers from a wrong no, and its step is marked as doubted", async () => {
  const judge = wrongAbout({ "pour: makes target full": 0.2 });
  assert.equal((await agentOf(labRobot(kitchen()), { judge, correction: false }).run(FILL)).status, "failed");
  const agent = agentOf(labRobot(kitchen()), { judge });
  assert.deepEqual((await agent.plan(FILL)).plan.steps.map(({ doubted }) => doubted), [false, true]);
  assert.equal((await agent.run(FILL)).status, "done");
  const robot = labRobot(kitchen()), hardware = { ...robot, identity: { ...robot.identity, hardware: true } };
  assert.match((await agentOf(hardware, { judge }).run(FILL)).reason, /doubted step/);
});

Deno.test("with no model it finds out by trial and error, once", async () => {
  const skills = TRUE_SKILLS.filter(({ name }) => ["open", "close", "drain"].includes(name));
  const scene = sceneWith([{ id: "jar", label: "jar", shape: "block", facts: ["open"] }]);
  const memory = { experience: emptyExperience(), replies: new Map() };
  const run = () => agentOf(labRobot(scene, { skills }), {}, { memory }).run({ goal: { is: ["jar", "closed"] } });
  assert.equal((await run()).status, "done");
  assert.deepEqual(wordsOf(await run()), ["close the jar"]);
});

Deno.test("trial and error never repeats a call that has failed on the same facts", async () => {
  const robot = labRobot(kitchen()), tried = [];
  const perform = (call) => {
    const facts = Object.values(call.arguments).map((id) => objectOf(robot.truth(), id).facts.toSorted());
    tried.push(JSON.stringify([call, facts]));
    return robot.perform(call);
  };
  await agentOf({ ...robot, perform }, {}, { maxAttempts: 25 }).run({ goal: { is: ["key", "hot"] } });
  assert.deepEqual([tried.length, new Set(tried).size], [25, 25]);
});

Deno.test("a call that has failed is banned whichever of its arguments it is made for", async () => {
  const tried = [];
  const perform = (call) => (tried.push(JSON.stringify(call)), Promise.resolve({ result: "aborted", text: "no" }));
  const open = sceneWith([
    { id: "bottle", label: "bottle", facts: ["full", "open"] },
    { id: "kettle", label: "kettle", shape: "block", facts: ["empty", "clean"] },
  ]);
  const { status } = await agentOf({ ...labRobot(open, { told }), perform }).run(FILL);
  const pours = tried.filter((call) => call.includes("pour"));
  assert.deepEqual([status, pours.length, new Set(pours).size], ["failed", 2, 1]);
});

Deno.test("a step that cannot be undone is not taken on a model's hunch, but is once an attempt bears it out", async () => {
  const run = async (judge, skills) =>
    wordsOf(await agentOf(labRobot(kitchen(), { skills }), { judge }).run({ goal: { is: ["apple", "sliced"] } }));
  const hunch = wrongAbout({ "cut: works while food is not peeled": 0.05 });
  const plain = ["wipe the knife with the sponge", "cut the apple with the knife"];
  assert.deepEqual(await run(hunch, TRUE_SKILLS), plain);
  const fussy = TRUE_SKILLS.map((it) => it.name === "cut" ? { ...it, needs: { ...it.needs, food: ["peeled"] } } : it);
  assert.deepEqual(await run(hunch, fussy), [plain[0], `FAILED ${plain[1]}`, "peel the apple", plain[1]]);
});

Deno.test("an object that a skill keeps failing on holds up no others like it, and two jams hold up none", async () => {
  const plates = Array.from({ length: 6 }, (_, i) => ({ id: `p${i}`, label: "plate", size: SMALL, facts: ["dirty"] }));
  const run = async (jams) => {
    const robot = labRobot(sceneWith([...plates, { id: "sponge", label: "sponge" }]), { told });
    let calls = 0;
    const perform = (call) =>
      jams(call, calls++) ? Promise.resolve({ result: "aborted", text: "no" }) : robot.perform(call);
    const { status, left = [] } = await agentOf({ ...robot, perform }).run({
      goal: { is: [{ label: "plate" }, "clean"] },
    });
    return [status, ...left.map(({ id }) => id)];
  };
  assert.deepEqual(await run((call) => call.arguments.thing === "p0"), ["partial", "p0"]);
  assert.deepEqual(await run((_, count) => count === 1 || count === 4), ["done"]);
});

Deno.test("a server that is down leads to no lasting step for a fact that a person's `needs` leave out", async () => {
  const scene = sceneWith([
    { id: "plate", label: "plate", facts: ["dirty", "whole"] },
    { id: "sponge", label: "sponge" },
    { id: "knife", label: "knife", size: SMALL, facts: ["clean"] },
  ]);
  const robot = labRobot(scene, { told: ({ needs, makes }) => ({ needs, makes }) }), tried = new Set();
  const perform = (call) => (tried.add(call.skill), Promise.resolve({ result: "aborted", text: "no" }));
  await agentOf({ ...robot, perform }).run({ goal: { is: ["plate", "clean"] } });
  assert.deepEqual([tried.has("wipe"), tried.has("cut"), tried.has("peel")], [true, false, false]);
});

Deno.test("a skill is tried again after an outage, however long that was", async () => {
  const skills = TRUE_SKILLS.filter(({ name }) => name === "wipe");
  const scene = sceneWith([{ id: "plate", label: "plate", facts: ["dirty"] }, { id: "sponge", label: "sponge" }]);
  const robot = labRobot(scene, { skills }), memory = { experience: emptyExperience(), replies: new Map() };
  const run = (robot) => agentOf(robot, { judge: truth }, { memory }).run({ goal: { is: ["plate", "clean"] } });
  const down = { ...robot, perform: () => Promise.resolve({ result: "aborted", text: "no" }) };
  for (let task = 0; task < 5; task++) assert.equal((await run(down)).status, "failed");
  assert.deepEqual(wordsOf(await run(robot)), ["wipe the plate with the sponge"]);
});

Deno.test("a long chain that a person has stated is followed, though its kinds are only guessed", async () => {
  const words = [..."abcdefg"], facts = words.map((it) => [`with ${it}`, `without ${it}`]);
  const skills = words.map((name, i) => ({
    name,
    does: `add ${name} to {it}`,
    parameters: ["it"],
    needs: { it: i > 0 ? [`with ${words[i - 1]}`] : [] },
    makes: { it: [`with ${name}`] },
  }));
  const scene = sceneWith([{ id: "block", label: "block", facts: facts.map(([, without]) => without) }]);
  const agent = agentOf({ ...labRobot(scene), labSkills: { facts, skills } });
  assert.equal((await agent.plan({ goal: { is: ["block", "with g"] } })).plan?.steps.length, 7);
});

Deno.test("when its questions are spent, it acts on what it has", async () => {
  let asked = 0;
  const agent = agentOf(labRobot(kitchen()), { judge: sure, questions: 2, onQuestion: () => asked++ });
  assert.deepEqual([(await agent.run({ goal: { is: ["bottle", "open"] } })).status, asked], ["done", 2]);
});

Deno.test("a fact that nobody reports counts only by a person's `makes`, and only in its own task", async () => {
  const goal = { is: ["microwave", "open"] }, unreported = (told) => labRobot(kitchen(), { reports: false, told });
  const believed = await agentOf(unreported(() => ({})), { judge: sure }).run({ goal });
  assert.deepEqual([believed.status, believed.steps.length], ["failed", 1]);
  assert.match(believed.reason, /cannot confirm.*the microwave open/);
  const agent = agentOf(unreported(told));
  assert.equal((await agent.run({ goal })).status, "done");
  assert.equal((await agent.run({ goal })).status, "failed");
  assert.equal((await agent.run({ goal: { is: ["jar", "closed"] } })).status, "failed");
});

Deno.test("a report outranks a person's `makes`", async () => {
  const robot = { ...labRobot(kitchen(), { told }), perform: () => Promise.resolve({ result: "succeeded" }) };
  const { status, steps } = await agentOf(robot).run({ goal: { is: ["microwave", "open"] } });
  assert.deepEqual([status, steps.map(({ outcome }) => outcome)], ["failed", ["nothing changed", "nothing changed"]]);
});

Deno.test("no skill is given an object that a rule protects, whatever a method plans", async () => {
  for (const rules of [{ never_move: ["bottle"] }, { never_load: ["kettle"] }]) {
    const robot = { ...labRobot(kitchen(), { told }), rules }, result = await agentOf(robot).run(FILL);
    assert.deepEqual([result.status, result.steps], ["failed", []]);
    const { plan } = await agentOf(labRobot(kitchen(), { told })).plan(FILL);
    const method = () => ({ plan: (scene) => Promise.resolve({ steps: [{ ...plan.steps.at(-1), scene }] }) });
    const forced = await new Agent({ robot, method, yes: true }).run(FILL);
    assert.deepEqual(forced.steps, []);
    assert.match(forced.reason, /a rule protects/);
  }
});

Deno.test("one approval covers a plan's calls once, and a new plan is asked for again", async () => {
  const plans = [], approve = ({ steps }) => Promise.resolve(plans.push(steps.length) < 2);
  const judge = wrongAbout({ "pour: works while source is closed": 0.55 });
  const { status, steps } = await agentOf(labRobot(kitchen()), { judge }, { yes: false, approve }).run(FILL);
  assert.deepEqual([status, plans, steps.map(({ result, text }) => [result, text])], ["declined", [1, 2], [[
    "aborted",
    "no",
  ]]]);
});

Deno.test("goals that no skill could reach are told so before anything is tried", async () => {
  const reasonFor = async (goal) => (await agentOf(labRobot(kitchen())).run({ goal })).reason;
  assert.match(await reasonFor({ is: ["cup", "ful"] }), /"ful" is none of the lab's facts: "open"/);
  assert.match(await reasonFor([{ is: ["cup", "full"] }, { is: ["cup", "empty"] }]), /cannot be both full and empty/);
});

Deno.test("a failure names what is in the way", async () => {
  const reasonFor = async (goal, more = {}) =>
    (await agentOf({ ...labRobot(kitchen(), { told }), ...more }).run({ goal })).reason;
  assert.match(await reasonFor({ is: ["pot", "locked"] }), /no skill is believed to make the pot locked/);
  assert.match(
    await reasonFor({ inside: ["apple", "bin"] }, { rules: { never_move: ["bin"] } }),
    /the bin must be known to be open before the robot can put the apple in the bin, but .* a rule protects it/,
  );
  assert.match(
    await reasonFor([{ is: ["jar", "open"] }, { is: ["jar", "locked"] }]),
    /the jar is to stay locked, and no skill is believed to make it so again/,
  );
  const start = kitchen(), unseen = (it) => it.id === "jar" ? { ...it, sighting: "inferred", seenAt: -60 } : it;
  const observe = () => Promise.resolve({ ...start, objects: start.objects.map(unseen) });
  assert.match(
    await reasonFor({ is: ["jar", "open"] }, { observe }),
    /the jar to make it open, as it is no longer seen/,
  );
  const mistyped = (kinds) => {
    const skills = TRUE_SKILLS.map((it) => it.name === "pour" ? { ...it, kinds: { ...it.kinds, ...kinds } } : it);
    return reasonFor(FILL.goal, { labSkills: labRobot(kitchen(), { told, skills }).labSkills });
  };
  assert.match(await mistyped({ source: ["botle"] }), /source of pour can only be "botle", and there is none/);
  assert.match(await mistyped({ target: ["ketle"] }), /since the target of pour can only be "ketle"/);
  const perform = () => Promise.resolve({ result: "aborted", text: "no" });
  assert.match(
    await reasonFor({ is: ["bottle", "open"] }, { perform }),
    /open was tried, and did not make the bottle open/,
  );
});

Deno.test("a goal whose facts can be had only in part ends partial, and says what is left", async () => {
  const run = (goal, rules) => agentOf({ ...labRobot(kitchen(), { told }), rules }).run({ goal });
  const some = await run([{ is: ["bottle", "open"] }, { is: ["pot", "locked"] }]);
  assert.deepEqual([some.status, wordsOf(some), some.left], ["partial", ["open the bottle"], [
    { id: "pot", reason: "no skill is believed to make the pot locked" },
  ]]);
  const ruled = await run({ is: [{ among: ["jar", "bottle"] }, "open"] }, { never_move: ["jar"] });
  assert.deepEqual([ruled.status, ruled.left.map(({ id }) => id)], ["partial", ["jar"]]);
  assert.match(ruled.reason, /a rule protects it/);
});

Deno.test("a model that takes a tool for the thing that it works on does not swap the arguments", async () => {
  const answers = judgeOf(wrongAbout({ "wipe: tool can be plate": 0.99, "wipe: makes tool clean": 0.99 }));
  const choose = (choice, signal) =>
    choice.about === "argument" ? choice.among.map((it) => Number(it === "sponge")) : answers.choose(choice, signal);
  const method = lifted({ lab: { judge: Object.assign((...all) => answers(...all), { choose }) } });
  const result = await agentOf(labRobot(kitchen()), {}, { method }).run({ goal: { is: ["plate", "clean"] } });
  assert.deepEqual(wordsOf(result), ["wipe the plate with the sponge"]);
});

Deno.test("a skill that worked and did not give the fact is not tried for it again", async () => {
  const skills = TRUE_SKILLS.filter(({ name }) => name === "peel").map((it) => ({ ...it, needs: {} }));
  const { status, steps } = await agentOf(labRobot(kitchen(), { skills })).run({ goal: { is: ["apple", "hot"] } });
  assert.deepEqual([status, steps.length], ["failed", 1]);
});

Deno.test("stages, alternatives and free choices take facts too", async () => {
  const run = async (goal) => wordsOf(await agentOf(labRobot(kitchen(), { told })).run({ goal }));
  const [open, closed] = ["open", "closed"].map((fact) => ({ is: ["bottle", fact] }));
  assert.deepEqual(await run({ then: [open, closed] }), ["open the bottle", "close the bottle"]);
  assert.deepEqual(await run({ any: [{ is: ["key", "open"] }, open] }), ["open the bottle"]);
  assert.deepEqual(await run({ is: [{ among: ["jar", "bottle"], any: 1 }, "open"] }), ["open the bottle"]);
});

Deno.test("36 skills on 100 objects take few questions", async () => {
  const idle = Array.from({ length: 27 }, (_, i) => ({ ...TRUE_SKILLS[3], name: `idle${i}`, makes: {} }));
  const start = kitchen(), spoon = start.objects.at(-1), skills = [...idle, ...TRUE_SKILLS];
  const more = Array.from({ length: 84 }, (_, i) => ({ ...spoon, id: `o${i}`, label: `thing${"x".repeat(i % 30)}` }));
  const inner = noisyJudge(evenly(0), 0, skills);
  let questions = 0;
  const judge = async (question, signal) => await inner(question, signal) > 0.5 ? 0.99 : 0.01;
  const robot = labRobot({ ...start, objects: [...more, ...start.objects] }, { skills });
  const { status, steps } = await agentOf(robot, { judge, onQuestion: () => questions++ }, {
    maxAttempts: 4,
  }).run({
    goal: { is: ["cup", "hot"] },
  });
  assert.deepEqual([status, steps.length], ["done", 4]);
  assert.ok(questions < 60, `${questions}`);
});

Deno.test("where only one order of nine steps works, it is mostly found, and sooner by UCB1 than by chance", async () => {
  const layers = [..."abcdefghi"], facts = layers.map((it) => [`with ${it}`, `without ${it}`]);
  const skills = layers.map((name, i) => ({
    name,
    does: `add ${name} to {it}`,
    parameters: ["it"],
    needs: { it: layers.slice(i).map((it) => `without ${it}`) },
    makes: { it: [`with ${name}`] },
  }));
  const scene = sceneWith([{ id: "block", label: "block", facts: facts.map(([, without]) => without) }]);
  const robot = { ...labRobot(scene), labSkills: { facts, skills } };
  const goal = facts.map(([fact]) => ({ is: ["block", fact] }));
  async function timesFound(options) {
    let found = 0;
    for (let seed = 0; seed < 16; seed++) {
      found += Number((await agentOf(robot, options, { seed }).plan({ goal })).status === "done");
    }
    return found;
  }
  const [usual, ucb1, random] = [
    await timesFound({}),
    await timesFound({ simulations: 20 }),
    await timesFound({ simulations: 20, selection: "random" }),
  ];
  assert.ok(usual >= 14 && ucb1 >= random + 3, `${usual}, ${ucb1}, ${random}`);
});

Deno.test("a trial is read back from its words, and other experience is no trial", () => {
  const given = { a: { kind: "tea cup", facts: ["half full", "open"] }, b: { kind: "key", facts: [] } };
  for (const after of [undefined, {}, { b: [] }, { a: ["open"], b: ["hot"] }]) {
    const trial = { skill: "use", given, after }, other = { context: "a ball onto a block", bands: "", attempts: 1 };
    assert.deepEqual(trialsIn([other, { ...wordsOfTrial(trial), attempts: 2 }]), [{ ...trial, attempts: 2 }]);
  }
});
