import assert from "node:assert/strict";
import { translation } from "../../arm/kinematics/transform.ts";
import { profileWith } from "../../bridge/profile/test_profile.ts";
import { commonSettings } from "../settings.ts";
import * as sources from "../sources/mod.ts";
import { Camera } from "./camera.ts";

/** `source` changes the profile's. What is published or emitted comes back as the detections of the last frame. */
async function cameraWith(perception, source = {}) {
  const listeners = new Map(), profile = profileWith({ perception });
  const subscribe = ({ name }, schema, listener) => listeners.set(name, (message) => listener(schema.parse(message)));
  const camera = new Camera({ ros: { subscribe }, profile, urdf: { links: [], joints: [] } }, () => undefined);
  const { open } = Object.assign(camera.source, source);
  let context;
  camera.source.open = (given) => open(context = given);
  await camera.open();
  const last = () => camera.inMotion(camera.frames.at(-1)).detections;
  return {
    camera,
    publish: (topic, message) => (listeners.get(topic)(message), last()),
    emit: (...detections) => (context.emit({ time: 1, detections }), last()),
  };
}

const header = { frame_id: "/base_link" };

Deno.test("no two sources have a key in common, with each other or with the common settings", () => {
  const keys = [commonSettings.shape, ...Object.values(sources).map(({ settings }) => settings)].flatMap(Object.keys);
  assert.deepEqual(keys, [...new Set(keys)]);
});

Deno.test("the likeliest class gives the label, and its pose stands in for an empty box", async () => {
  const size = [0.25, 0.25, 0.5], { publish } = await cameraWith({ labels: { 7: { label: "red block", size } } });
  const result = (class_id, score, x) => ({ hypothesis: { class_id, score }, pose: { pose: { position: { x } } } });
  const [seen] = publish("/detections", {
    header,
    detections: [{ results: [result("3", 0.2, 1), result("7", 0.8, 2)] }],
  });
  assert.deepEqual([seen.label, seen.pose.position, seen.size], ["red block", [2, 0, 0], size]);
});

Deno.test("a detection with no class is still an obstacle", async () => {
  const { publish } = await cameraWith({}), bbox = { center: { position: { x: 1 } }, size: { x: 0.1, y: 0.2 } };
  const [{ label, size }] = publish("/detections", { header, detections: [{ bbox }] });
  assert.deepEqual([label, size], ["object", [0.1, 0.2, 0.001]]);
});

Deno.test("a tag lies on its object's top whichever way its z points, unless the profile says where", async () => {
  const tag = { frame: "tag:0", id: "a", label: "block", size: [0.25, 0.25, 0.5] };
  const centresBy = async (more, rotation = {}) => {
    const { publish } = await cameraWith({ tags: [{ ...tag, ...more }] });
    const transform = { translation: { x: 1, z: 1 }, rotation };
    const transforms = ["tag:0", "wrist"].map((child_frame_id) => ({ header, child_frame_id, transform }));
    return publish("/tf", { transforms }).map(({ pose }) => pose.position.map((x) => Math.abs(x).toFixed(3)).join(" "));
  };
  assert.deepEqual(await centresBy({}), ["1.000 0.000 0.750"]);
  assert.deepEqual(await centresBy({}, { x: 1, w: 0 }), ["1.000 0.000 0.750"]);
  assert.deepEqual(await centresBy({ offset: { xyz: [0.125, 0, 0] } }), ["0.875 0.000 1.000"]);
});

const raw = (label, position, more = {}) => ({ label, pose: translation(position), size: [0.1, 0.1, 0.1], ...more });

Deno.test("the detections of any source are validated", async () => {
  const { camera, emit } = await cameraWith({});
  const seen = emit(raw("glass", [NaN, 0, 0]), raw("far", [500, 0, 50]), raw("cup", [0.5, 0, NaN]));
  assert.deepEqual(seen.map(({ label, pose }) => [label, pose.position]), [["cup", [0.5, 0, 0.05]]]);
  assert.match(`${camera.flaws}`, /"glass" had no position.*"cup" had a z that is not.*"far" had a position over/);
});

Deno.test("a measured form counts if the source promises it, and the profile outranks it", async () => {
  const formsBy = async (measuredForms) => {
    const { emit } = await cameraWith({ labels: { jar: { form: "solid" } } }, { measuredForms });
    const detections = ["bowl", "jar"].map((label) => raw(label, [0.5, 0, 0], { measured: { form: "container" } }));
    return emit(...detections).map(({ stated }) => stated.form);
  };
  assert.deepEqual(await formsBy(true), ["container", "solid"]);
  assert.deepEqual(await formsBy(false), [undefined, "solid"]);
});
