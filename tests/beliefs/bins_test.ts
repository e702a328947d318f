import assert from "node:assert/strict";
import { bottomOf } from "../../intents/geometry.ts";
import { objectOf } from "../../intents/scene.ts";
import { never } from "../bridge/rig.ts";
import { afford, temporaryFolder } from "../fixtures.ts";
import { answering, block, labTable } from "./table.ts";

const binOf = (size) => ({ id: "bin", label: "bin", at: [0.5, 0.22], size });
const SMALL = binOf([0.12, 0.12, 0.07]), JAR = { id: "jar", label: "glass jar", at: [0.45, -0.15] };
const CAN = { id: "can", label: "can", at: [0.45, -0.15] }, HIDDEN = { camera: { unseen: ["bin"] } };
const reds = (count) =>
  Array.from(
    { length: count },
    (_, i) => block(`r${i}`, 0.36 + 0.1 * (i % 3), -0.1 - 0.12 * Math.floor(i / 3), "red block"),
  );
const ALL_RED = { inside: [{ label: "red" }, "bin"] };

/** The lowest that an object's bottom came while it was held over the bin. */
function lowestOverBin(sim, id) {
  let lowest = Infinity;
  sim.watch(() => {
    const object = sim.held === id && objectOf(sim.truth(), id);
    if (object && object.pose.position[1] > 0.16) lowest = Math.min(lowest, bottomOf(object));
  });
  return () => lowest;
}

for (const reconnects of [true, false]) {
  Deno.test(`what a bin hides takes up room until a person has emptied it, ${reconnects ? "across" : "within"} connections`, async () => {
    await using table = await labTable([SMALL, JAR], HIDDEN);
    const robot = reconnects ? undefined : await table.connect();
    assert.equal((await table.run({ inside: ["jar", "bin"] }, { robot })).status, "done");
    table.setOut(CAN);
    const full = await table.run({ inside: ["can", "bin"] }, { robot });
    assert.deepEqual([full.status, full.steps, full.left.map(({ id }) => id)], ["failed", [], ["can"]]);
    assert.match(full.reason, /the bin is full.*afford emptied/);

    table.sim.remove("jar");
    const person = answering(true);
    assert.equal((await table.run({ inside: ["can", "bin"] }, { robot, ask: person.ask })).status, "done");
    assert.deepEqual(person.questions, ["The camera cannot see into the bin. Is it empty?"]);
    assert.deepEqual([table.supportsOf("can"), table.contacts()], [["bin"], []]);
  });
}

Deno.test("over a bin of unknown fill the load stays above the rim, and in an emptied one it is set down", async () => {
  await using table = await labTable([binOf([0.2, 0.2, 0.06]), ...reds(2)], HIDDEN);
  const [first, second] = ["r0", "r1"].map((id) => lowestOverBin(table.sim, id));
  await table.run({ inside: ["r0", "bin"] });
  table.sim.remove("r0");
  const robot = await table.connect();
  robot.emptied("bin");
  await table.run({ inside: ["r1", "bin"] }, { robot });
  assert.ok(first() > 0.06 && second() < 0.012, `${first()} ${second()}`);
});

Deno.test("a drop that the rules forbid is not made, and `afford emptied` lets the arm down", async () => {
  await using table = await labTable([binOf([0.2, 0.2, 0.06]), ...reds(1)], { ...HIDDEN, rules: { max_drop: 0.02 } });
  using home = temporaryFolder();
  const { meshesFor: _, ...profile } = { ...table.profile, hardware: false };
  const cli = (...args) =>
    afford([...args, "--robot", "robot.yaml"], {
      files: { "robot.yaml": JSON.stringify(profile) },
      env: { AFFORD_HOME: home.path },
    });
  const run = () => cli("run", "--goal", "inside: [r0, bin]", "--model", "none", "--yes");
  assert.match((await run()).stdout, /would fall 0.063 m.*afford emptied.*max_drop/);
  assert.match((await cli("emptied", "tray")).stderr, /Unknown container "tray". Valid ids: "bin"/);
  assert.equal((await cli("emptied")).code, 0);
  assert.equal((await run()).code, 0);
  assert.deepEqual(table.supportsOf("r0"), ["bin"]);
});

Deno.test("a second layer goes into a hidden bin, up to the rim", async () => {
  await using table = await labTable([binOf([0.2, 0.1, 0.1]), ...reds(6)], { camera: { tags: true, unseen: ["bin"] } });
  assert.equal((await table.run(ALL_RED)).status, "done");
  assert.ok(table.sim.truth().objects.every(({ pose: { position: [, y, z] } }) => y > 0.17 && z < 0.08));
  assert.deepEqual(table.contacts(), []);
});

async function stoppedAfterOne() {
  const table = await labTable([binOf([0.16, 0.16, 0.06]), ...reds(3)], HIDDEN), stop = new AbortController();
  const onEvent = ({ type }) => type === "moved" && stop.abort();
  const { status, steps } = await table.run(ALL_RED, { signal: stop.signal, onEvent });
  assert.equal(status, "stopped");
  return Object.assign(table, { binned: steps[0].option.object });
}

Deno.test("after a stop the rest is done, but what the bin hides is not counted", async () => {
  await using table = await stoppedAfterOne();
  table.sim.remove(table.binned);
  const { status, reason, steps } = await table.run(ALL_RED);
  assert.deepEqual([status, steps.length], ["failed", 2]);
  assert.match(reason, new RegExp(`cannot confirm that the red block "${table.binned}" is still in the bin`));
});

Deno.test("after a stop a person's word counts for what the bin hides", async () => {
  await using table = await stoppedAfterOne();
  const { status } = await table.run(ALL_RED, { ask: ({ kind }) => Promise.resolve(kind === "still there") });
  assert.equal(status, "done");
});

Deno.test("what is taken out of a bowl in plain sight no longer counts, in the same task or the next", async () => {
  const bowl = { id: "bowl", label: "bowl", at: [0.5, 0.2] }, goal = { inside: [{ label: "red" }, "bowl"] };
  await using table = await labTable([bowl, ...reds(2)], {
    perception: { labels: { bowl: { form: "container", round: true } } },
  });
  const robot = await table.connect();
  let moves = 0;
  const onEvent = ({ type, step }) => type === "moved" && moves++ === 0 && table.sim.remove(step.option.object);
  assert.equal((await table.run(goal, { robot, onEvent })).status, "failed");
  assert.equal((await table.run(goal, { robot })).status, "done");
});

Deno.test("leftovers move with a container that a person shifts", async () => {
  const perception = { labels: { bin: { form: "container", round: false } } };
  await using table = await labTable([SMALL], { perception });
  const pose = (y, z) => ({ position: [0.5, y, z], yaw: 0 }),
    container = { id: "bin", label: "bin", pose: pose(0, 0.035) };
  const leftover = { ...JAR, pose: pose(0.02, 0.03), size: [0.05, 0.05, 0.05], sighting: "inferred", isLeftover: true };
  table.notes.tableCheckpoint.write(JSON.stringify({ objects: [{ ...leftover, container }] }));
  const scene = await (await table.connect()).observe(never);
  assert.equal(objectOf(scene, "leftover_1").pose.position[1].toFixed(3), "0.240");
  assert.equal(objectOf(scene, "bin").unknownFill, true);
});

Deno.test("the released notes of tables still keep room for what a bin hides", async () => {
  for (const name of ["finished", "with_leftover"]) {
    await using table = await labTable([{ ...SMALL, at: [0.5, 0.25] }, CAN], HIDDEN);
    table.notes.tableCheckpoint.write(
      Deno.readTextFileSync(new URL(`../released/2a5a15a/tables/${name}.json`, import.meta.url)),
    );
    assert.match((await table.run({ inside: ["can", "bin"] })).reason, /the bin is full/, name);
  }
});
