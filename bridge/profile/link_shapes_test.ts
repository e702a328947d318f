import assert from "node:assert/strict";
import { loadArm } from "../../arm/arm.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { sceneOf } from "../../arm/test_scenes.ts";
import { checkLinkShapes } from "./link_shapes.ts";

const shape = (tag, geometry) => `<${tag}><geometry>${geometry}</geometry></${tag}>`;
const mesh = (name) => shape("collision", `<mesh filename="package://${name}/part.stl"/>`);
const VISUAL = shape("visual", '<box size="0.1 0.1 0.1"/>');
const TETRAHEDRON = [[0, 0, 0], [0.02, 0, 0], [0, 0.02, 0], [0, 0, 0.02]];

const adding = (link, text, urdf = BUILTIN_ARM.urdf) => urdf.replace(`<link name="${link}">`, `$&${text}`);
const replacing = (link, text) =>
  BUILTIN_ARM.urdf.replace(new RegExp(`(<link name="${link}">).*?(?=</link>)`, "s"), `$1${text}`);
const withCamera = (parent, text) =>
  BUILTIN_ARM.urdf.replace(
    "</robot>",
    `<link name="camera">${text}</link>
    <joint name="mount" type="fixed"><parent link="${parent}"/><child link="camera"/></joint></robot>`,
  );
const check = (spec, hardware = true) => checkLinkShapes({ hardware }, loadArm({ ...BUILTIN_ARM, ...spec }));

const UNKNOWN = {
  "a missing mesh": [replacing("link3", mesh("arm")), /"link3" are not.*packages: \{ "arm": FOLDER \}/],
  "a missing mesh beside other shapes": [adding("link3", mesh("arm")), /"link3" are not.*"arm": FOLDER/],
  "a missing mesh of its base": [adding("base_link", mesh("arm")), /"base_link" are not/],
  "a link that has only a visual shape": [replacing("link3", VISUAL), /no <collision> for "link3"/],
  "a link that has no shape": [replacing("link3", ""), /no <collision> for "link3"/],
  "a link whose shape has no size": [replacing("link3", shape("collision", '<sphere radius="0"/>')), /for "link3"/],
  "a camera that has only a visual shape": [withCamera("link4", VISUAL), /no <collision> for "camera"/],
  "a camera on the hand without its mesh": [withCamera("hand", mesh("lens")), /"camera" are not.*"lens": FOLDER/],
};

for (const [name, [urdf, message]] of Object.entries(UNKNOWN)) {
  Deno.test(`hardware with ${name} is refused, and a simulator is not`, () => {
    assert.throws(() => check({ urdf }), { name: "InputError", message });
    assert.doesNotThrow(() => check({ urdf }, false));
  });
}

Deno.test("only the packages that are missing are named", () => {
  const urdf = adding("link5", mesh("wrist"), adding("link3", mesh("arm")));
  const meshes = new Map([["package://arm/part.stl", TETRAHEDRON]]);
  assert.throws(() => check({ urdf, meshes }), /of "link5" are not.*packages: \{ "wrist": FOLDER \}/);
  assert.doesNotThrow(() => check({ urdf, meshes: meshes.set("package://wrist/part.stl", TETRAHEDRON) }));
});

Deno.test("a mere frame needs no shape, and nor does the gripper, whose sizes the profile gives", () => {
  for (const urdf of [withCamera("link4", ""), adding("left_finger", mesh("hand")), adding("hand", mesh("hand"))]) {
    assert.notEqual(urdf, BUILTIN_ARM.urdf);
    assert.doesNotThrow(() => check({ urdf }));
  }
});

Deno.test("measured boxes make a link known, and are what it collides as", () => {
  const urdf = withCamera("link4", mesh("lens")),
    linkBoxes = { camera: [{ centre: [0, 0, 0], size: [0.05, 0.6, 0.6] }] };
  assert.doesNotThrow(() => check({ urdf, linkBoxes }));
  const { home } = BUILTIN_ARM, plain = loadArm({ ...BUILTIN_ARM, urdf });
  const values = Object.fromEntries(plain.jointNames.map((name, index) => [name, home[index]]));
  const [x, y, z] = plain.linkPoses(values).get("camera").position;
  const obstacles = [{ name: "lamp", pose: { position: [x, y + 0.28, z], yaw: 0 }, size: [0.02, 0.02, 0.02] }];
  const start = (spec) =>
    loadArm({ ...BUILTIN_ARM, urdf, obstacles, ...spec }).checkStart({ joints: home, width: 0.08 }, sceneOf([]));
  assert.equal(start({}), undefined);
  assert.match(start({ linkBoxes }).reason, /"camera" is too close to .*lamp/);
});
