import assert from "node:assert/strict";
import { mock } from "node:test";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { compose, fromQuaternion, IDENTITY } from "../../arm/kinematics/transform.ts";
import { distance } from "../../intents/geometry.ts";
import { EVENTS, ROBOT, SCENE } from "../test_run.ts";
import { SceneView } from "./scene_view.ts";
import { BASE_FRAME, TOOL_FRAME } from "./shapes.ts";

const arm = loadArm({ ...BUILTIN_ARM, rules: { keep_out: [{ min: [0, 0.5, 0], max: [0.2, 0.6, 0.4] }] } });
const jointsAt = (turn) => Object.fromEntries(arm.jointNames.map((name, i) => [name, arm.spec.home[i] + turn]));

function stageOf(robot = ROBOT) {
  mock.timers.enable({ apis: ["setTimeout"] });
  const sent = [], stage = new SceneView(({ topic }, make) => sent.push({ topic, message: make({ sec: 0, nsec: 0 }) }));
  stage.attach(robot, arm);
  const on = (topic) => sent.filter((each) => each.topic === topic).map(({ message }) => message);
  const shown = (name) => on(`/afford/${name}`).at(-1).entities;
  return { stage, on, shown, [Symbol.dispose]: () => mock.timers.reset() };
}

const transformOf = ({ x, y, z }, q) => fromQuaternion([x, y, z], [q.x, q.y, q.z, q.w]);

/** Follows the transforms from the base to a frame, as a viewer does. */
function poseIn(message, frame) {
  if (frame === BASE_FRAME) return IDENTITY;
  const { parent_frame_id, translation, rotation } = message.transforms.find((it) => it.child_frame_id === frame);
  return compose(poseIn(message, parent_frame_id), transformOf(translation, rotation));
}

Deno.test("a flood of joint states is thinned, and the last of them puts every drawn link where it is", () => {
  using run = stageOf();
  for (let n = 1; n <= 100; n++) run.stage.follow({ kind: "joints", values: jointsAt(n / 500) });
  mock.timers.tick(1000);
  assert.equal(run.on("/tf").length, 3);
  const poses = arm.linkPoses(jointsAt(0.2));
  assert.ok(run.shown("arm").length >= 10);
  for (const { frame_id } of run.shown("arm")) {
    assert.ok(distance(poseIn(run.on("/tf").at(-1), frame_id).position, poses.get(frame_id).position) < 1e-4, frame_id);
  }
});

Deno.test("hardware is not drawn in any pose before one is measured", () => {
  using run = stageOf({ ...ROBOT, hardware: true });
  assert.deepEqual(run.on("/tf"), []);
});

Deno.test("a held object rides on the tool, from where it was seen", () => {
  using run = stageOf();
  const held = { ...SCENE.objects[0], sighting: "held" };
  run.stage.follow({ kind: "joints", values: jointsAt(0.1) });
  run.stage.follow({ kind: "scene", scene: { ...SCENE, objects: [held] } });
  const { frame_id, cubes: [{ pose }], texts: [label] } = run.shown("objects").at(-1);
  const drawn = compose(poseIn(run.on("/tf").at(-1), frame_id), transformOf(pose.position, pose.orientation));
  assert.deepEqual([frame_id, label.text], [TOOL_FRAME, held.label]);
  assert.ok(distance(drawn.position, held.pose.position) < 1e-4);
});

Deno.test("a plan shows its ghost, its goal and its candidates by affordance, until the move is over", () => {
  using run = stageOf();
  const planned = EVENTS.findIndex(({ type }) => type === "planned") + 1;
  for (const event of EVENTS.slice(0, planned)) run.stage.show(event);
  const target = { x: 0.5, y: -0.1, z: 0.06 }, [ghost] = run.shown("predicted"), [words, end] = run.shown("goal");
  assert.deepEqual([ghost.cubes[0].pose.position, ghost.texts[0].text], [target, "doubted"]);
  assert.deepEqual(end.lines[0].pose.position, target);
  assert.match(words.texts[0].text, /red on blue/);
  assert.deepEqual(run.shown("keep_out")[0].cubes[0].size, { x: 0.2, y: 0.1, z: 0.4 });
  const [doubted, afforded, refused] = run.shown("candidates").map(({ cylinders }) => cylinders[0].color);
  assert.ok(doubted.r > 2 * doubted.g && afforded.g > 2 * afforded.r && Math.abs(refused.r - refused.g) < 0.05);

  for (const event of EVENTS.slice(planned, -1)) run.stage.show(event);
  assert.deepEqual([run.shown("predicted"), run.shown("candidates")], [[], []]);
});
