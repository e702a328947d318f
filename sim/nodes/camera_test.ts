import assert from "node:assert/strict";
import { apply, fromQuaternion } from "../../arm/kinematics/transform.ts";
import { cancelServiceOf, GOAL_STATUS, STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { distance } from "../../intents/geometry.ts";
import { startSimulator } from "../simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "../test_client.ts";
import { HIGH, pose } from "../test_motions.ts";

const SCENE = sceneOf(
  objectAt("lower block", [0.4, 0.2]),
  objectAt("upper block", [0.4, 0.2, 0.04]),
  objectAt("bin", [0.5, -0.2]),
  objectAt("binned block", [0.5, -0.2, 0.005]),
);

const pointOf = ({ x, y, z }) => [x, y, z];

/** The distinct messages that a new subscriber gets on a topic, and the camera's place in TF. */
async function seen(camera, topic, seed = 0) {
  await using sim = await startSimulator({ scene: SCENE, camera, seed });
  await using client = await TestClient.connect(sim.url);
  const mount = (await client.subscribe("/tf_static")).transforms.at(-1).transform;
  await client.subscribe(topic);
  await client.call("/rosapi/get_time");
  const texts = new Set(client.frames.filter((frame) => frame.topic === topic).map(({ msg }) => JSON.stringify(msg)));
  const frame = fromQuaternion(pointOf(mount.translation), [...pointOf(mount.rotation), mount.rotation.w]);
  return { messages: [...texts].map((text) => JSON.parse(text)), toBase: (point) => apply(frame, pointOf(point)) };
}

Deno.test("only a tag in plain sight is on TF, off by the camera's bias", async () => {
  const { messages, toBase } = await seen({ tags: true, bias: 0.015, unseen: ["bin"] }, "/tf");
  const tags = messages.flatMap(({ transforms }) => transforms).filter((it) => it.child_frame_id.startsWith("tag"));
  assert.deepEqual(tags.map((tag) => tag.child_frame_id), ["tag36h11:1"]);
  assert.ok(Math.abs(distance(toBase(tags[0].transform.translation), [0.4, 0.2, 0.08]) - 0.015) < 0.0002);
});

Deno.test("a noisy camera gives a burst of frames that the seed fixes, with about the noise asked for", async () => {
  const camera = { noise: 0.003, missed: 0.1, ownFrame: true };
  const { messages, toBase } = await seen(camera, "/detections");
  const errors = messages.flatMap(({ detections }) => detections).map(({ id, bbox }) =>
    distance(toBase(bbox.center.position), SCENE.objects.find((object) => object.id === id).pose.position)
  );
  const deviation = Math.sqrt(errors.reduce((sum, error) => sum + error ** 2, 0) / errors.length / 3);
  assert.ok(messages.length >= 8 && errors.length < 4 * messages.length);
  assert.ok(deviation > 0.0024 && deviation < 0.0036, String(deviation));
  assert.deepEqual((await seen(camera, "/detections")).messages, messages);
  assert.notDeepEqual((await seen(camera, "/detections", 1)).messages, messages);
});

Deno.test("ids can be missing, or dealt anew in each frame", async () => {
  const idsOf = async (ids) =>
    (await seen({ ids, noise: 0.001 }, "/detections")).messages
      .map(({ detections }) => detections.find(({ results }) => results[0].hypothesis.class_id === "bin").id);
  assert.deepEqual(new Set(await idsOf("none")), new Set([""]));
  assert.ok(new Set(await idsOf("shuffled")).size > 1);
});

Deno.test("a table that never comes to rest still gets its burst of frames", async () => {
  await using sim = await startSimulator({ scene: SCENE, camera: { missed: 0.1 } });
  sim.watch(() => sim.cell.world.push("upper block", [0, 0, 0.01]));
  sim.mend();
  await using client = await TestClient.connect(sim.url);
  await client.subscribe("/detections");
  await client.call("/rosapi/get_time");
  assert.ok(new Set(client.frames.map(({ msg }) => msg?.header.stamp.nanosec)).size > 8);
});

const secondsOf = ({ header: { stamp } }) => stamp.sec + stamp.nanosec / 1e9;
const isDetection = ({ topic }) => topic === "/detections";

Deno.test("in lock step, an imperfect camera is never silent for long, though it loses frames", async () => {
  await using sim = await startSimulator({ scene: SCENE, camera: { missed: 0.3 } });
  await using client = await TestClient.connect(sim.url);
  await client.subscribe("/detections");
  await client.moveArm(goalTo(pose(HIGH, 2), 20));
  const times = client.frames.filter(isDetection).map(({ msg }) => secondsOf(msg));
  assert.ok(times.length > 40);
  assert.ok(times.slice(1).every((time, i) => time - times[i] < 0.7));
});

Deno.test("a tag camera that sees no tag publishes empty messages", async () => {
  await using sim = await startSimulator({ scene: sceneOf(), camera: { tags: true } });
  await using client = await TestClient.connect(sim.url);
  await client.subscribe("/tf");
  await client.moveArm(goalTo(pose(HIGH, 1), 4));
  assert.ok(client.frames.filter(({ msg }) => msg?.transforms?.length === 0).length >= 10);
});

for (const camera of [undefined, {}]) {
  Deno.test(`with the camera ${JSON.stringify(camera)}, lock step waits for a cancel that a change causes`, async () => {
    await using sim = await startSimulator({ scene: SCENE, camera });
    await using client = await TestClient.connect(sim.url);
    await using canceller = await TestClient.connect(sim.url);
    await client.subscribe("/detections");
    let changedAt, elapsed;
    sim.when(() => sim.cell.arm.elapsed > 0.7, () => {
      changedAt = sim.cell.arm.elapsed;
      sim.add(objectAt("bottle", [0.7, -0.3]));
    });
    sim.watch(() => elapsed = sim.cell.arm.elapsed || elapsed);
    client.next((frame) => isDetection(frame) && frame.msg.detections.length > SCENE.objects.length)
      .then(() => canceller.call(cancelServiceOf(STANDARD_NAME.armAction)));
    assert.equal((await client.moveArm(goalTo(pose(HIGH, 2), 5))).status, GOAL_STATUS.canceled);
    assert.ok(elapsed - changedAt < 0.05, `${elapsed - changedAt} simulated seconds`);
  });
}

Deno.test("a hidden container hides only what is within its true outline", async () => {
  const bin = { ...objectAt("bin", [0.5, 0]), size: [0.18, 0.18, 0.06], round: true };
  const scene = sceneOf(bin, objectAt("die", [0.585, 0.085]), objectAt("block", [0.5, 0, 0.005]));
  await using sim = await startSimulator({ scene, camera: { occlusion: true, unseen: ["bin"] } });
  assert.deepEqual(sim.cell.camera.visible.map(({ object }) => object.id), ["die"]);
});
