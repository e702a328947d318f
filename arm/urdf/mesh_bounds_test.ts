import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../builtin.ts";
import { boundsOf } from "../collision/convex.ts";
import { envelopesOf, solidsOf } from "../collision/solids.ts";
import { tag } from "./text.ts";
import { builtInLinksOf, unknownLinksOf } from "./unknown_links.ts";
import { parseUrdf } from "./urdf.ts";

const UPPER_ARM = "ur_description/meshes/ur5e/collision/upperarm.stl", FILE = `package://${UPPER_ARM}`;

/** The built-in arm with one more link, whose shape is a mesh. */
function examine(filename, { scale, xyz, robot = "lab", ...more } = {}) {
  const collision = tag("collision", {}, tag("origin", { xyz }), tag("geometry", {}, tag("mesh", { filename, scale })));
  const joint = tag("joint", { name: "mount", type: "fixed" }, '<parent link="link3"/><child link="left_part"/>');
  const text = BUILTIN_ARM.urdf.replace(/<robot name="[^"]*"/, `<robot name="${robot}"`)
    .replace("</robot>", `${tag("link", { name: "left_part" }, collision)}${joint}</robot>`);
  const urdf = parseUrdf(text), spec = { ...BUILTIN_ARM, ...more };
  return {
    unknown: unknownLinksOf(urdf, spec).map(({ name }) => name),
    builtIn: builtInLinksOf(urdf, spec),
    isGuessed: envelopesOf(urdf, spec).some(({ guessed }) => guessed),
    boxes: solidsOf(urdf, spec).filter(({ link }) => link === "left_part")
      .map(({ shape, origin }) => boundsOf({ shape, pose: origin }))
      .map(({ min, max }) => [...min, ...max].map((metres) => Math.round(1000 * metres) + 0)),
  };
}

Deno.test("a maker's mesh is known however its address is written", () => {
  const { boxes: [box], ...status } = examine(FILE), length = box[5] - box[2];
  assert.deepEqual(status, { unknown: [], builtIn: ["left_part"], isGuessed: false });
  assert.ok(length > 425 + 100 && length < 425 + 130, "its joints are 425 mm apart, in housings of about 120 mm");
  const others = [`file:///opt/ros/jazzy/share/${UPPER_ARM}`, `file:////ws/share/${UPPER_ARM}`];
  for (const filename of [...others, FILE.replace("/upperarm", "//upperarm")]) {
    assert.deepEqual(examine(filename), examine(FILE));
  }
});

Deno.test("built-in bounds follow the URDF's scale and origin", () => {
  const [[x0, y0, z0, x1, y1, z1]] = examine(FILE).boxes;
  assert.deepEqual(examine(FILE, { scale: [2, -1, 1], xyz: [0, 0, 0.1] }).boxes, [
    [2 * x0, -y1, z0 + 100, 2 * x1, -y0, z1 + 100],
  ]);
});

Deno.test("a mesh that was not measured stays unknown, however like a measured one its name is", () => {
  const strangers = [
    FILE.replace("ur_description", "my_ur_description"),
    FILE.replace("ur5e", "ur5e_long"),
    FILE.replace("collision", "visual"),
    "package://fanuc_lrmate200ib_support/meshes/lrmate200ib/collision/link_2.stl",
    "package://ur_description/constructor",
    "package://constructor/name",
  ];
  for (const filename of strangers) {
    assert.deepEqual(examine(filename), { unknown: ["left_part"], builtIn: [], isGuessed: true, boxes: [] });
  }
});

Deno.test("an address that tells no maker is known only in the robot that it was measured for", () => {
  const filename = "package://collision/link_1.stl";
  assert.deepEqual(examine(filename).unknown, ["left_part"]);
  assert.deepEqual(examine(filename, { robot: "kuka_lbr_iiwa_14_r820" }).unknown, []);
});

Deno.test("of a mesh that its maker has moved, the version counts that the URDF puts on its link", () => {
  const filename = "package://xarm_description/meshes/xarm6/visual/link1.stl";
  const later = examine(filename).boxes, earlier = examine(filename, { xyz: [0, 0, -0.267] }).boxes;
  assert.deepEqual([later.length, earlier.length], [1, 1]);
  assert.ok(later[0].every((side, index) => Math.abs(side - earlier[0][index]) <= 2));
  assert.deepEqual(examine(filename, { xyz: [0.5, 0, 0] }).unknown, ["left_part"]);
});

Deno.test("a user's own mesh or boxes come before built-in bounds", () => {
  const own = { unknown: [], builtIn: [], isGuessed: false, boxes: [[0, 0, 0, 20, 20, 20]] };
  const meshes = new Map([[FILE, [[0, 0, 0], [0.02, 0, 0], [0, 0.02, 0], [0, 0, 0.02]]]]);
  assert.deepEqual(examine(FILE, { meshes }), own);
  const linkBoxes = { left_part: [{ centre: [0.01, 0.01, 0.01], size: [0.02, 0.02, 0.02] }] };
  assert.deepEqual(examine(FILE, { linkBoxes }), own);
});
