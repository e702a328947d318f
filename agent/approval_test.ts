import assert from "node:assert/strict";
import { Approvals } from "./approval.ts";

const { signal } = new AbortController();
const planOf = (x, doubted = false) => ({
  steps: [{ option: { object: "a", pose: { position: [x, 0, 0] }, supports: [] }, doubted, belief: { words: "this" } }],
});
const approvalsOf = (hardware, options) =>
  new Approvals({ robot: { identity: { hardware } }, emit() {}, signal, ...options });
const objection = (hardware, options, plan) => approvalsOf(hardware, options).objection(plan);

Deno.test("--yes never covers a doubted step on hardware or against intents", async () => {
  assert.equal(await objection(true, { yes: true, intents: ["Glass breaks."] }, planOf(0)), undefined);
  assert.equal(await objection(false, { yes: true }, planOf(0, true)), undefined);
  assert.match(await objection(true, { yes: true }, planOf(0, true)), /doubted step/);
  assert.match(await objection(false, { yes: true, intents: ["Glass breaks."] }, planOf(0, true)), /doubted step/);
  assert.equal(await objection(true, { yes: true, approve: () => Promise.resolve(true) }, planOf(0, true)), undefined);
});

Deno.test("another final place, or a new doubt, needs approval again", async () => {
  let asked = 0;
  const approvals = approvalsOf(true, { approve: () => Promise.resolve(++asked > 0) });
  const counts = [];
  for (const plan of [planOf(0), planOf(0.001), planOf(0.1), planOf(0.1, true), planOf(0.1, true)]) {
    await approvals.objection(plan);
    counts.push(asked);
  }
  assert.deepEqual(counts, [1, 1, 2, 3, 3]);
});

Deno.test("a push that may touch one more object needs approval again", async () => {
  let asked = 0;
  const approvals = approvalsOf(true, { approve: () => Promise.resolve(++asked > 0) }), counts = [];
  const [{ option }] = planOf(0).steps;
  for (const disturbs of [["b"], [], ["b", "c"]]) {
    await approvals.objection({ steps: [{ option: { ...option, stages: [{ type: "push" }], disturbs } }] });
    counts.push(asked);
  }
  assert.deepEqual(counts, [1, 1, 2]);
});

Deno.test("an arm that blocks the view goes home only with approval", async () => {
  const look = async (options) => {
    let moved = false;
    const robot = { clearView: () => void (moved = true) };
    return [await approvalsOf(false, { robot, ...options }).goHome(), moved];
  };
  assert.deepEqual(await look({ yes: true }), [undefined, true]);
  assert.deepEqual(await look({ approve: () => true }), [undefined, true]);
  assert.deepEqual(await look({ approve: () => false }), ["the move to the home pose was not approved", false]);
  assert.equal((await look({}))[1], false);
});
