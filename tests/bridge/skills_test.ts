import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { Naming } from "../../agent/naming/naming.ts";
import { withSkills } from "../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { stopRemotely } from "../../bridge/safety/remote_stop.ts";
import { skillsFileSchema } from "../../intents/input/skills_file.ts";
import { objectOf, restingPose } from "../../intents/scene.ts";
import { examineRobot } from "../../launch/lab/examination.ts";
import { loadSkills } from "../../launch/robot/skills.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { readYamlFile } from "../../system/files.ts";
import { assertStacked, bench, connect, never, RED, simulate, stackRedOnBlue } from "./rig.ts";

const EXAMPLE = join(import.meta.dirname, "../../examples/skills");
const perform = async (robot, skill, given) =>
  await robot.perform({ skill, arguments: given }, await robot.observe(never), never);
const seen = async (robot, id) => objectOf(await robot.observe(never), id);

Deno.test("the simulator's devices keep their own rules, and a shut box takes nothing in", async () => {
  const skills = await loadSkills(join(EXAMPLE, "skills.yaml")), feedback = [];
  const { scene, devices } = loadScene(await readYamlFile(join(EXAMPLE, "scene.yaml")), { seed: 0, skills });
  await using sim = await simulate({ scene, devices });
  await using robot = await connect(simulatorProfile(sim), {
    onTelemetry: (it) => it.kind === "feedback" && feedback.push(it),
  });
  const pour = { source: "bottle", target: "cup" };
  assert.equal((await perform(robot, "pour", pour)).result, "aborted");
  assert.deepEqual((await seen(robot, "cup")).reportedFacts, ["empty"]);
  assert.equal((await perform(robot, "open", { thing: "bottle" })).result, "succeeded");
  assert.equal((await perform(robot, "pour", pour)).result, "succeeded");
  assert.deepEqual((await seen(robot, "cup")).reportedFacts, ["full"]);
  assert.ok(feedback.some(({ skill, values }) => skill === "open" && values.progress > 0));

  const putIn = async () => {
    const now = await robot.observe(never), box = objectOf(now, "box");
    const pose = restingPose(now.table, objectOf(now, "apple"), { point: box.pose.position, yaw: 0 }, [box]);
    assert.equal((await robot.execute({ object: "apple", pose, supports: ["box"] }, now, never)).result, "released");
    return (await seen(robot, "apple")).supports;
  };
  assert.deepEqual(await putIn(), []);
  await perform(robot, "open", { thing: "box" });
  assert.deepEqual(await putIn(), ["box"]);
});

const TYPE = "lab_msgs/action/Wipe", WIPE = { thing: RED };

/** The simulator as hardware, with an action whose every goal is handed to `start`. */
async function labWith(start, skill = {}, { simulator = {}, timeouts = {} } = {}) {
  const lab = await bench({ simulator, timeouts: { facts: 0.05, ...timeouts } }), { graph } = lab.sim.cell;
  const wipe = {
    name: "wipe",
    does: "wipe {thing}",
    action: "/lab/wipe",
    type: TYPE,
    goal: { id: "{thing}" },
    ...skill,
  };
  Object.assign(
    lab.profile,
    withSkills(lab.profile, skillsFileSchema.parse({ facts: [["clean", "dirty"]], skills: [wipe] })),
  );
  const report = (facts) =>
    graph.advertise("/afford/facts", "std_msgs/msg/String").latch({ data: JSON.stringify(facts) }, graph);
  report({ [RED]: ["dirty"] });
  graph.serveAction(
    "/lab/wipe",
    TYPE,
    z.looseObject({}),
    (goal, handle) => start(handle, { goal, report, sim: lab.sim }),
  );
  return lab;
}

const ending = (status, values) => (handle) => void handle.end(status, values) ?? (() => {});

Deno.test("an abort, a rejection and `success: false` are failed attempts, and an empty result is a success", async () => {
  const starts = [
    ending("aborted", { error: "jammed" }),
    () => undefined,
    ending("succeeded", { success: false }),
    ending("succeeded", {}),
  ];
  await using lab = await labWith((handle) => starts.shift()(handle), { makes: { thing: ["clean"] } });
  const robot = await lab.open();
  for (const text of ["jammed", "its server rejected the goal", ""]) {
    assert.deepEqual(await perform(robot, "wipe", WIPE), { result: "aborted", text });
  }
  assert.deepEqual(await perform(robot, "wipe", WIPE), { result: "succeeded" });
  const { facts, reportedFacts } = await seen(robot, RED);
  assert.deepEqual([facts, reportedFacts], [["clean"], undefined], "a report from before the skill is no evidence");
});

Deno.test("a report that follows the result is waited for, and the arm is found where the skill left it", async () => {
  await using lab = await labWith(
    (handle, { goal, report, sim }) => {
      sim.guide([0.4, 0, 0.2]);
      setTimeout(() => report({ [goal.id]: ["dirty"] }), 30);
      setTimeout(() => report({ [goal.id]: ["clean"] }), 400);
      return ending("succeeded", {})(handle);
    },
    {},
    { timeouts: { facts: 20 } },
  );
  const robot = await lab.open();
  await perform(robot, "wipe", WIPE);
  assert.deepEqual((await seen(robot, RED)).reportedFacts, ["clean"]);
  await stackRedOnBlue(robot);
  assertStacked(lab.sim);
});

Deno.test("a stop cancels a skill past a blocked socket, and is unconfirmed until its goal has ended", async () => {
  const begun = Promise.withResolvers();
  let cancels = 0;
  await using lab = await labWith((handle) => void begun.resolve(handle) ?? (() => cancels++), {}, {
    simulator: { blocking: true },
    timeouts: { link: 1 },
  });
  const robot = await lab.open(), ended = assert.rejects(perform(robot, "wipe", WIPE), { name: "Stopped" });
  const handle = await begun.promise;
  assert.deepEqual([await robot.stop(), cancels > 0], [{ confirmed: false }, true]);
  handle.end("canceled", {});
  await ended;
  while (!(await robot.stop()).confirmed) await delay(20);
});

Deno.test("a stop from another process cancels a skill, and one past its deadline is cancelled", async () => {
  const begun = Promise.withResolvers(), endings = [];
  await using lab = await labWith((handle) => {
    begun.resolve();
    return () => endings.push(handle.end("canceled", {}));
  });
  const robot = await lab.open(), ended = assert.rejects(perform(robot, "wipe", WIPE), { name: "Stopped" });
  await begun.promise;
  assert.equal((await stopRemotely(lab.profile)).confirmed, true);
  await ended;
  await robot.close();
  lab.store.set(undefined);
  lab.profile.skills[0].timeout = 0.1;
  await assert.rejects(perform(await lab.open(), "wipe", WIPE), /did not end in 0.1 s/);
  assert.deepEqual([endings.length, lab.store.read() !== undefined], [2, true]);
});

Deno.test("a missing or mistyped server is refused on connecting, and doctor holds a goal against rosapi's fields", async () => {
  await using lab = await labWith(() => assert.fail("a goal was sent"), { goal: { at: "{thing.pose}" } }, {
    timeouts: { startup: 1 },
  });
  const { graph } = lab.sim.cell, robot = await lab.open({ watchOnly: true });
  const serve = (name, values) => graph.serve(`/rosapi/${name}`, "", z.looseObject({}), () => values);
  const finding = async () => (await examineRobot(robot.io, never)).find(({ check }) => check === "skills");
  const typedef = (type, fields) => ({
    type,
    fieldnames: Object.keys(fields),
    fieldtypes: Object.values(fields),
    fieldarraylen: Object.keys(fields).map(() => -1),
  });
  serve("interfaces", { interfaces: ["std_msgs/msg/String"] });
  assert.match((await finding()).text, /does not know the type lab_msgs\/action\/Wipe/);
  serve("interfaces", { interfaces: [TYPE] });
  const stamped = typedef("geometry_msgs/PoseStamped", { header: "std_msgs/Header", pose: "geometry_msgs/Pose" });
  serve("action_goal_details", { typedefs: [typedef("lab_msgs/Wipe_Goal", { at: stamped.type }), stamped] });
  assert.match(
    (await finding()).text,
    /goal.at.position is no field of geometry_msgs\/PoseStamped, which has: header, pose/,
  );
  lab.profile.skills[0].goal.at = "{thing.pose_stamped}";
  assert.equal((await finding()).verdict, "ok");
  graph.serve("/lab/wipe/_action/get_result", "lab_msgs/action/Mop_GetResult", z.object({}), () => ({}));
  await assert.rejects(lab.open(), {
    name: "InputError",
    message: /wipe is of the type lab_msgs\/action\/Mop, and not/,
  });
  lab.profile.skills[0].action = "/lab/wype";
  await assert.rejects(lab.open(), { name: "InputError", message: /Nothing serves \/lab\/wype/ });
});

Deno.test("a report may use the name that a person gave, and a goal is sent with that name", async () => {
  const labels = [];
  await using lab = await labWith((handle, { goal, report }) => {
    labels.push(goal.label);
    report({ plate: ["clean"] });
    return ending("succeeded", {})(handle);
  }, { goal: { label: "{thing.label}" }, makes: { thing: ["clean"] } });
  lab.sim.cell.graph.advertise("/afford/facts", "std_msgs/msg/String")
    .latch({ data: '{ "plate": ["dirty"] }' }, lab.sim.cell.graph);
  const robot = await lab.open(), naming = new Naming({ robot }), isPlate = ({ label }) => label === "plate";
  const blue = (await naming.observe(never)).objects.find(({ id }) => id !== RED);
  await naming.rename(blue.id, { label: "plate" }, never);
  // Without colours, the other block is a look-alike until it has a name of its own.
  assert.equal((await naming.observe(never)).objects.find(isPlate).reportedFacts, undefined);
  await naming.rename(RED, { label: "mug" }, never);
  const scene = await naming.observe(never);
  assert.deepEqual(scene.objects.find(isPlate).reportedFacts, ["dirty"]);
  await robot.perform({ skill: "wipe", arguments: { thing: blue.id } }, scene, never);
  assert.deepEqual([labels, (await naming.observe(never)).objects.find(isPlate).reportedFacts], [["plate"], ["clean"]]);
});
