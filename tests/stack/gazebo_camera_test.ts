import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { apply, fromQuaternion } from "../../arm/kinematics/transform.ts";
import { distance } from "../../intents/geometry.ts";
import { CAMERA_TOPICS, hasEglDriver } from "../../launch/gazebo/camera.ts";
import { modelNameOf } from "../../launch/gazebo/world.ts";
import { affordCommand } from "../fixtures.ts";
import { environment, gazeboLab } from "./gazebo.ts";
import { installFromDebian, ROOT } from "./programs.ts";

const OBJECTS = [
  { id: "red", label: "red block", at: [0.5, 0.15], yaw: 0.4 },
  { id: "green", label: "green block", at: [0.4, -0.02], yaw: 0 },
  { id: "blue", label: "blue block", at: [0.55, -0.2], yaw: 1 },
];

async function startWithCamera(lab) {
  if (!hasEglDriver()) await installFromDebian("An EGL driver", ["libegl-mesa0", "libgl1-mesa-dri"]);
  const scene = join(lab.home, "scene.yaml");
  Deno.writeTextFileSync(scene, JSON.stringify({ objects: OBJECTS }));
  return await lab.start(["--scene", scene, "--camera", "rgbd"]);
}

/** The objects' centres, asked of Gazebo itself and not through ROS. */
async function trueCentres(lab, gazebo) {
  const echo = join(environment.gazebo, "libexec/gz/transport15/gz-transport-topic");
  const where = ["env", "GZ_IP=127.0.0.1", `GZ_PARTITION=afford-${gazebo.match[2]}`];
  const { stdout } = await lab.run([...where, echo, "-e", "-n", "1", "-t", "/world/afford/pose/info", "--json-output"]);
  const { pose } = JSON.parse(stdout.split("\n")[0]);
  return OBJECTS.map((_, index) => {
    const { x = 0, y = 0, z = 0 } = pose.find(({ name }) => name === modelNameOf(index)).position;
    return [x, y, z];
  });
}

/** The latest message of each topic once five depth images have come, read by a client that shares nothing with the agent. */
async function heard(lab, gazebo, topics) {
  const script = `
    import { TestClient } from ${JSON.stringify(import.meta.resolve("../../sim/test_client.ts"))};
    const [url, ...topics] = Deno.args;
    await using client = await TestClient.connect(url);
    client.send({ op: "subscribe", topic: "/detections", type: "vision_msgs/msg/Detection3DArray" });
    await Promise.all(topics.map((topic) => client.subscribe(topic)));
    for (let i = 0; i < 5; i++) await client.next(({ topic }) => topic === "${CAMERA_TOPICS.depth}");
    console.log(JSON.stringify(Object.fromEntries(client.frames.map(({ topic, msg }) => [topic, msg]))));`;
  const command = [Deno.execPath(), "eval", `--config=${ROOT}deno.json`, script, gazebo.match[1], ...topics];
  const { code, stdout, stderr } = await lab.run(["timeout", "120", ...command]);
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("through real ROS 2, Gazebo's camera has each block's top at its true place, in its colour", async () => {
  await using lab = await gazeboLab();
  await using gazebo = await startWithCamera(lab);
  const topics = [...Object.values(CAMERA_TOPICS), "/tf_static"], messages = await heard(lab, gazebo, topics);
  const [depth, colour, { k: [fx, , cx, , fy, cy] }, { transforms: [mount] }] = topics.map((topic) => messages[topic]);
  assert.deepEqual([depth.encoding, colour.encoding, messages["/detections"]], ["32FC1", "rgb8", undefined]);
  assert.deepEqual([mount.header.frame_id, mount.child_frame_id], ["base_link", depth.header.frame_id]);

  const { translation: t, rotation: r } = mount.transform, pose = fromQuaternion([t.x, t.y, t.z], [r.x, r.y, r.z, r.w]);
  const rgb = Buffer.from(colour.data, "base64"), { width } = depth;
  const points = Array.from(new Float32Array(new Uint8Array(Buffer.from(depth.data, "base64")).buffer), (z, i) => ({
    at: apply(pose, [(i % width - cx) / fx * z, (Math.floor(i / width) - cy) / fy * z, z]),
    channels: rgb.subarray(3 * i, 3 * i + 3),
  }));
  (await trueCentres(lab, gazebo)).forEach(([x, y, z], channel) => {
    const top = points.filter(({ at, channels }) =>
      Math.abs(at[2] - 0.04) < 0.001 && channels.every((value, c) => c === channel || value < 0.8 * channels[channel])
    );
    const middle = [0, 1, 2].map((axis) => top.reduce((sum, { at }) => sum + at[axis], 0) / top.length);
    assert.ok(top.length > 500 && distance(middle, [x, y, z + 0.02]) < 0.002, `${top.length} pixels at ${middle}`);
  });
});

Deno.test("through real ROS 2, the Gazebo arm builds a tower from Gazebo's camera alone", async () => {
  await using lab = await gazeboLab();
  await using gazebo = await startWithCamera(lab);
  const goal = JSON.stringify({ stack: OBJECTS.map(({ label }) => label) });
  const task = ["run", "--robot", "gazebo", "--goal", goal, "--model", "none", "--yes", "--json"];
  const { stdout, stderr } = await lab.run(affordCommand(task));
  assert.ok(stdout, stderr);
  assert.equal(JSON.parse(stdout).status, "done", stdout + stderr);
  const centres = await trueCentres(lab, gazebo);
  const offsets = centres.slice(1).map(([x, y, z], below) => distance([x, y, z - 0.04], centres[below]));
  assert.ok(Math.max(...offsets) < 0.005, `${offsets} m off`);
});
