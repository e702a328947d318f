import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { apply, compose, fromQuaternion, invert } from "../../arm/kinematics/transform.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { distance } from "../../intents/geometry.ts";
import { decodeJpeg, decodePng } from "../../system/images.ts";
import { toSeconds } from "../../system/ros.ts";
import { cameraTopicsOf, infoTopicOf } from "../drivers/cameras.ts";
import { startSimulator } from "../simulator.ts";
import { goalTo, objectAt, sceneOf, TestClient } from "../test_client.ts";

const SCENE = sceneOf(objectAt("red block", [0.45, 0.1]), objectAt("blue block", [0.4, -0.2]));
const TOP = [0.45, 0.1, 0.04];
const SMALL = { resolution: [160, 120] };
const TURNED = goalTo(BUILTIN_ARM.home.with(0, 0.5), 2);
const { depth: DEPTH } = cameraTopicsOf({});

const bytesOf = ({ data }) => new Uint8Array(Buffer.from(data, "base64"));
const stampsOf = (client, topic) =>
  client.frames.filter((frame) => frame.topic === topic).map(({ msg }) => toSeconds(msg.header.stamp));

/** A frame's pose in the base frame, by TF alone. */
async function located(client, frame) {
  const edges = (await Promise.all(["/tf_static", "/tf"].map((it) => client.subscribe(it)))).flatMap((it) =>
    it.transforms
  );
  const poseOf = (name) => {
    const { header, transform: { translation: t, rotation: r } } = edges.find((it) => it.child_frame_id === name);
    const pose = fromQuaternion([t.x, t.y, t.z], [r.x, r.y, r.z, r.w]);
    return header.frame_id === "base_link" ? pose : compose(poseOf(header.frame_id), pose);
  };
  return poseOf(frame);
}

/** Where the red block's top should be in an image, and at what depth. */
function projected(pose, { k: [fx, , cx, , fy, cy], width }) {
  const [x, y, z] = apply(invert(pose), TOP);
  return { pixel: Math.round(cy + fy * y / z) * width + Math.round(cx + fx * x / z), z };
}

for (const rgbd of [{}, { vendor: "zed" }, { vendor: "orbbec", wrist: true }, { unaligned: true }]) {
  Deno.test(`with ${JSON.stringify(rgbd)}, raw and compressed depth have a block where TF and CameraInfo say`, async () => {
    await using sim = await startSimulator({ scene: SCENE, camera: { rgbd: { ...rgbd, holes: 0 } } });
    await using client = await TestClient.connect(sim.url);
    const { depth } = cameraTopicsOf(rgbd), isFloat = rgbd.vendor === "zed";
    const [raw, packed, info] = await Promise.all(
      [depth, `${depth}/compressedDepth`, infoTopicOf(depth)].map((topic) => client.subscribe(topic)),
    );
    const { pixel, z } = projected(await located(client, raw.header.frame_id), info);
    const samples = new (isFloat ? Float32Array : Uint16Array)(bytesOf(raw).buffer);
    const [, scale, offset] = new Float32Array(bytesOf(packed).slice(0, 12).buffer);
    const stored = decodePng(bytesOf(packed).slice(12)).data[pixel];
    const metres = isFloat ? [samples[pixel], scale / (stored - offset)] : [samples[pixel] / 1000, stored / 1000];
    assert.ok(metres.every((value) => Math.abs(value - z) < 0.006), `${metres} for ${z}`);
    assert.deepEqual([raw.encoding, samples.includes(isFloat ? NaN : 0)], [isFloat ? "32FC1" : "16UC1", true]);
    assert.equal(raw.header.frame_id === "camera_depth_optical_frame", rgbd.unaligned === true);
    const { topics } = (await client.call("/rosapi/topics")).values;
    assert.deepEqual([topics.includes("/detections"), topics.includes(DEPTH)], [false, Object.keys(rgbd).length === 0]);
  });
}

Deno.test("colour is in the driver's order of channels, and in JPEG", async () => {
  for (const [vendor, channels, red] of [["realsense", 3, 0], ["zed", 4, 2]]) {
    await using sim = await startSimulator({ scene: SCENE, camera: { rgbd: { vendor, resolution: [320, 240] } } });
    await using client = await TestClient.connect(sim.url);
    const { colour, camera_info } = cameraTopicsOf({ vendor });
    const [raw, jpeg, info] = await Promise.all(
      [colour, `${colour}/compressed`, camera_info].map((topic) => client.subscribe(topic)),
    );
    const { pixel } = projected(await located(client, raw.header.frame_id), info);
    assert.equal(raw.step, 320 * channels);
    assert.ok(bytesOf(raw)[channels * pixel + red] > 180 && bytesOf(raw)[channels * pixel + 2 - red] < 80);
    assert.ok(decodeJpeg(bytesOf(jpeg)).data[3 * pixel] > 180);
  }
});

Deno.test("TF has a wrong mount wrong by as much as was asked", async () => {
  const rgbd = { ...SMALL, mountError: { offset: [0, 0.03, 0], tilt: 0.1 } };
  await using sim = await startSimulator({ scene: SCENE, camera: { rgbd } });
  await using client = await TestClient.connect(sim.url);
  const stated = await located(client, "camera_color_optical_frame"), { pose } = sim.photograph();
  assert.ok(Math.abs(stated.position[1] - pose.position[1] - 0.03) < 1e-9);
  assert.ok(Math.abs(distance(stated.rotation[2], pose.rotation[2]) - 0.1) < 0.001);
});

Deno.test("in lock step, frames come five times a second in motion, faster after a change, and twice at rest", async () => {
  await using sim = await startSimulator({ scene: SCENE, camera: { rgbd: SMALL } });
  await using client = await TestClient.connect(sim.url);
  const gapsOf = async (goal) => {
    const before = sim.time;
    await client.moveArm(goal);
    const stamps = [...new Set(stampsOf(client, DEPTH))].filter((stamp) => stamp > before - 1e-6);
    assert.ok(Math.abs(stamps.at(-1) - sim.time) < 1e-6);
    assert.ok(stamps.every((stamp) => stampsOf(client, "/joint_states").includes(stamp)));
    return stamps.slice(1).map((stamp, i) => Number((stamp - stamps[i]).toFixed(3)));
  };
  await client.subscribe("/joint_states");
  client.send({ op: "subscribe", topic: DEPTH, throttle_rate: 100, queue_length: 1 });
  await client.next(() => new Set(stampsOf(client, DEPTH)).size === 2);
  assert.deepEqual((await gapsOf(TURNED)).slice(0, 4), [0.2, 0.2, 0.2, 0.2]);

  const due = sim.time + 0.75;
  sim.when(() => sim.time >= due, () => sim.move("blue block", { position: [0.6, -0.2, 0.02], yaw: 0 }));
  const gaps = await gapsOf(goalTo(BUILTIN_ARM.home, 2));
  assert.deepEqual(gaps.slice(4, 8), [0.1, 0.1, 0.1, 0.1]);
  assert.ok(Math.abs(sim.cell.camera.shown.since(sim.cell.world.bodyOf("blue block")) - due) < 0.01);

  sim.inject({ kind: "perception_gone" });
  const before = sim.time;
  await client.moveArm(TURNED);
  assert.deepEqual(stampsOf(client, DEPTH).filter((stamp) => stamp > before + 0.01), []);
});

Deno.test("time waits for a slow client in a Worker to deal with each image", async () => {
  await using sim = await startSimulator({ scene: SCENE, camera: { rgbd: SMALL } });
  await using client = await TestClient.connect(sim.url);
  const handled = new Float64Array(new SharedArrayBuffer(8));
  const source = `
    import { parentPort, workerData } from "node:worker_threads";
    import { TestClient } from ${JSON.stringify(import.meta.resolve("../test_client.ts"))};
    const client = await TestClient.connect(workerData.url);
    await client.subscribe(workerData.topic);
    client.socket.on("message", () => {
      const { sec, nanosec } = client.frames.at(-1).msg.header.stamp;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 30);
      workerData.handled[0] = sec + nanosec / 1e9;
    });
    parentPort.postMessage("ready");`;
  const workerData = { url: sim.url, topic: DEPTH, handled };
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`), { workerData });
  await once(worker, "message");
  const began = sim.time, behind = [];
  sim.watch(() => sim.cell.camera.shown.lastFrame > began && behind.push(sim.cell.camera.shown.lastFrame - handled[0]));
  await client.moveArm(TURNED);
  await worker.terminate();
  assert.ok(behind.length > 100 && Math.max(...behind) < 1e-6, `${Math.max(...behind)} s behind`);
});

Deno.test("what the monitor is told follows from the true masks", async () => {
  const wall = {
    ...objectAt("wall", [0.46, -0.2]),
    size: [0.04, 0.2, 0.25],
    pose: { position: [0.46, -0.2, 0.125], yaw: 0 },
  };
  await using sim = await startSimulator({ scene: sceneOf(...SCENE.objects, wall), camera: { rgbd: {} } });
  const { camera, world } = sim.cell, idsOf = (bodies) => bodies.map(({ object }) => object.id);
  assert.deepEqual(idsOf(camera.inSight(world.bodies.slice(0, 2))), ["red block", "blue block"]);
  assert.deepEqual(idsOf(camera.visible), ["red block", "wall"]);
  assert.deepEqual([camera.shown.lastSeen("red block"), camera.shown.lastSeen("blue block")], [sim.time, -Infinity]);
});
