import assert from "node:assert/strict";
import { fillGoal } from "../../intents/input/goal_template.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { skillsFileSchema } from "../../intents/input/skills_file.ts";
import { objectOf, restingPose } from "../../intents/scene.ts";
import { loadScene } from "../tabletop.ts";
import { callIn } from "./goals.ts";
import { symbolicRobot } from "./symbolic_robot.ts";

const skill = (name, does, more) => ({ name, does, action: `/${name}`, type: "lab/action/Do", ...more });
const skills = skillsFileSchema.parse({
  facts: [["open", "closed"]],
  skills: [
    skill("close", "close {thing}", {
      needs: { thing: ["open"] },
      makes: { thing: ["closed"] },
      goal: { at: "{thing.pose}" },
    }),
    skill("spin", "run {machine}"),
  ],
});
const objects = [
  { id: "spinner", label: "centrifuge", shape: "box", facts: ["open"] },
  { id: "t1", label: "tube", shape: "block", rests_on: "spinner", facts: ["mixed"] },
  { id: "t2", label: "tube", shape: "block", facts: ["mixed"] },
];
const spin = {
  needs: { machine: { is: "centrifuge", has: ["closed"], holds: "tube" } },
  effects: [
    { of: { is: "tube", in: "{machine}" }, makes: ["spun"], clears: ["mixed"] },
    { of: "{machine}", when: [{ in: "{machine}", lacks: ["capped"] }], makes: ["dirty"] },
  ],
};
const load = (devices) => loadScene(sourceOf({ objects, devices }, "scene"), { seed: 0, skills });

Deno.test("a device acts on what is in it, by its own rules, and a shut one gives nothing out", async () => {
  const { scene, devices } = load({ skills: { spin }, shut: { has: ["closed"] }, unreported: ["dirty"] });
  const robot = symbolicRobot(scene, devices), factsIn = ({ objects }) => objects.map(({ facts }) => facts.join());
  const run = async (skill, given) => (await robot.perform({ skill, arguments: given })).result;
  assert.equal(await run("spin", { machine: "spinner" }), "aborted");
  assert.equal(robot.truth(), scene);
  assert.deepEqual([await run("close", { thing: "t1" }), await run("close", { thing: "spinner" })], [
    "aborted",
    "succeeded",
  ]);
  assert.equal(await run("spin", { machine: "spinner" }), "succeeded");
  assert.deepEqual(factsIn(robot.truth()), ["closed,dirty", "spun", "mixed"]);
  assert.deepEqual(factsIn(await robot.observe()), ["closed", "spun", "mixed"]);

  const other = objectOf(scene, "t2"),
    pose = restingPose(scene.table, other, { point: other.pose.position, yaw: 0 }, [other]);
  await robot.execute({ object: "t1", pose, supports: ["t2"] });
  assert.deepEqual(objectOf(robot.truth(), "t1").supports, ["spinner"]);
});

Deno.test("a device finds its objects by their poses in a goal, or as the only ones that it could mean", () => {
  const { scene, devices: { devices: [close, spinner] } } = load({ skills: { spin } });
  const goal = fillGoal(close.skill.goal, () => objectOf(scene, "t2"), "base");
  assert.deepEqual(callIn(goal, close, scene, "base").arguments, { thing: "t2" });
  const { pose } = objectOf(scene, "t2"), mat = { id: "mat", pose: { ...pose, position: pose.position.with(2, 0) } };
  const crowded = { ...scene, objects: [{ ...objectOf(scene, "t2"), ...mat }, ...scene.objects] };
  assert.deepEqual(callIn(goal, close, crowded, "base").arguments, { thing: "t2" });
  assert.equal(callIn({ at: {} }, close, scene, "base"), undefined);
  assert.deepEqual(callIn({}, spinner, scene, "base").arguments, { machine: "spinner" });
});

Deno.test("rules that name no argument of their skill are refused", () => {
  assert.throws(
    () => load({ skills: { spin: { effects: [{ of: "{tube}" }] } } }),
    /devices.skills.spin: no argument "tube"/,
  );
  assert.throws(() => load({ shut: { hass: [] } }), /unknown key "hass"/);
});
