import assert from "node:assert/strict";
import { keptRecording } from "../../runner/model_source.ts";
import { replay } from "../../runner/recording.ts";
import { DOMAINS, loadDomain } from "./domain.ts";
import { Lab } from "./lab.ts";
import { shortestPlanner } from "./shortest.ts";
import suite, { judged } from "./suite.ts";
import { taskOf } from "./tasks.ts";

const { signal } = new AbortController();

function scripted(replyTo) {
  const requests = [];
  const complete = (request) => {
    requests.push(request);
    return Promise.resolve({ complete: true, promptTokens: 0, replyTokens: 0, seconds: 0, ...replyTo(request) });
  };
  return { requests, complete, identity: { source: "simulated", name: "script", digest: "script" } };
}

function run(method, model, more = {}) {
  const settings = suite.settings.parse({ domains: ["kitchen"], lengths: [3], ...more });
  const setup = { settings, source: { kind: model ? "live" : "none" } };
  return suite.run(suite.cases(setup).find((it) => it.method === method), { ...setup, model, seed: 0, signal });
}

Deno.test("a domain's rules use only its own objects and facts, and its tasks are solved in their length", async () => {
  for (const name of Object.keys(DOMAINS)) {
    const { objects, goals, rules: { facts, devices } } = loadDomain(name);
    const needs = devices.flatMap(({ needs }) => Object.values(needs));
    const kinds = [...needs.flatMap(({ is }) => is), ...Object.entries(goals.stores).flat(2)];
    const words = [
      ...needs.flatMap(({ has = [], lacks = [] }) => [...has, ...lacks]),
      ...devices.flatMap(({ effects }) => effects.flatMap(({ makes }) => makes)),
      ...Object.values(objects).flat(2),
      ...goals.facts,
    ];
    assert.deepEqual(kinds.filter((kind) => !(kind in objects)), []);
    assert.deepEqual(words.filter((word) => !facts.flat().includes(word)), []);
    for (const length of [2, 5, 8]) {
      const task = taskOf(name, length, 0), lab = new Lab(task);
      for (const call of task.solution) assert.ok(!lab.isDone && await lab.carryOut(call, signal));
      assert.deepEqual([lab.isDone, lab.attempts.length], [true, length]);
    }
  }
});

Deno.test("a shortest plan undoes what its own steps spoil, and there is none for the impossible", () => {
  const { rules, scene: drawn } = taskOf("kitchen", 2, 0), { shortestPlan } = shortestPlanner(rules, drawn);
  const facts = { apple: ["dirty", "whole"], bread: ["whole"], knife: ["clean"], box: ["closed"] };
  const scene = { ...drawn, objects: drawn.objects.map((it) => ({ ...it, facts: facts[it.id] ?? [] })) };
  const skillsFor = (...goal) => shortestPlan(scene, goal, 8)?.map(({ skill }) => skill).sort().join();
  assert.equal(skillsFor({ is: ["apple", "sliced"] }, { is: ["bread", "sliced"] }), "slice,slice,wash,wash");
  assert.equal(skillsFor({ inside: ["apple", "box"] }, { is: ["box", "closed"] }), "close,open,put");
  assert.equal(skillsFor({ is: ["cup", "full"] }), undefined);
});

Deno.test("the lab's facts and its own count decide, whatever a method says", async () => {
  const lab = new Lab(taskOf("kitchen", 2, 0));
  await lab.carryOut({ skill: "wash", arguments: { thing: "book" } }, signal);
  await lab.carryOut({ skill: "put", arguments: { object: "book", container: "fridge" } }, signal);
  await lab.carryOut({ skill: "wash", arguments: { thing: "knife" } }, signal);
  await lab.carryOut({ skill: "slice", arguments: { food: "bread", tool: "knife" } }, signal);
  const { status, metrics } = judged(lab, { status: "done" });
  assert.deepEqual([status, metrics.falselyDone, metrics.failedAttempts, metrics.needlessLasting], ["failed", 1, 2, 1]);
});

Deno.test("the true model fails no attempt, and trial and error does", async () => {
  const [truth, trials] = [await run("true model"), await run("no model", undefined, { attempts: 10 })];
  assert.deepEqual([truth.status, truth.metrics.failedAttempts, truth.llmCalls], ["done", 0, 0]);
  assert.ok(trials.metrics.failedAttempts > 0);
});

Deno.test("every call of a model is counted, those of the warm run apart", async () => {
  for (const method of ["lifted", "full"]) {
    const model = scripted(() => ({ text: "yes", firstTokens: [{ token: "yes", probability: 0.9 }] }));
    const { status, llmCalls, metrics: { warmCalls } } = await run(method, model, { attempts: 3 });
    assert.ok(llmCalls > 0);
    assert.equal(warmCalls === undefined, method === "full" || status !== "done");
    assert.equal(llmCalls + (warmCalls ?? 0), model.requests.length);
  }
});

Deno.test("the tool-calling loop tells the model what came of each call, and keeps to its budget", async () => {
  const said = ({ skill, arguments: given }) => JSON.stringify({ thought: "", tool: skill, arguments: given });
  const wrong = said({ skill: "wash", arguments: { thing: "book" } });
  const replies = ["{", wrong, ...taskOf("kitchen", 3, 0).solution.map(said)];
  const model = scripted(() => ({ text: replies.shift() })), outcome = await run("tool calling", model);
  assert.deepEqual([outcome.status, outcome.llmCalls, outcome.metrics.failedAttempts], ["done", 5, 1]);
  const [first, , third] = model.requests.map(({ messages }) => messages.at(-1).content);
  assert.match(first, /slice \{food\} with \{tool\}[^]*fridge: closed[^]*Goal: /);
  assert.match(third, /^wash\(book\) failed[^]*Still to do: /);
  assert.deepEqual(model.requests.map(({ temperature }) => temperature > 0), [false, true, true, false, false]);

  const stubborn = scripted(() => ({ text: wrong })), stuck = await run("tool calling", stubborn, { attempts: 31 });
  assert.deepEqual([stuck.status, stuck.llmCalls, stuck.metrics.failedAttempts], ["failed", 31, 1]);
  assert.match(stubborn.requests[2].messages.at(-1).content, /^You have tried wash\(book\) already/);
  const { messages } = stubborn.requests.at(-1);
  assert.equal(messages.length, stubborn.requests[0].messages.length);
  assert.match(messages.at(-1).content, /Objects:[^]*failed so far: wash\(book\)\n/);
});

Deno.test("the kept recording still answers what afford and the tool-calling loop ask", async () => {
  const model = replay(keptRecording("skills")), task = { domains: ["pottery_studio"], lengths: [2] };
  const [lifted, tools] = [await run("lifted", model, task), await run("tool calling", model, task)];
  assert.deepEqual([lifted.status, lifted.steps, lifted.metrics.failedAttempts, lifted.metrics.warmCalls], [
    "done",
    10,
    5,
    0,
  ]);
  assert.deepEqual([tools.status, tools.llmCalls], ["done", 16]);
});

Deno.test("domains that were set aside are reported apart, with ratios over the same tasks", () => {
  const episode = (group, method, seed, failedAttempts) => (
    { name: group, method, seed, status: "done", factors: { group, domain: group }, metrics: { failedAttempts } }
  );
  const sections = suite.report([
    episode("tuning", "lifted", 0, 1),
    episode("tuning", "no model", 0, 4),
    episode("tuning", "no model", 1, 40),
    episode("set aside", "lifted", 0, 3),
    episode("set aside", "no model", 0, 6),
  ]);
  const ratios = sections.filter(({ title }) => title.startsWith("Ratios"));
  assert.deepEqual(ratios.map(({ table }) => table.rows[0].at(-1).value), [0.25, 0.5]);
});
