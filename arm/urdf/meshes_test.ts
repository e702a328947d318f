import assert from "node:assert/strict";
import { loadArm } from "../arm.ts";
import { boundsOf } from "../collision/convex.ts";
import { IDENTITY } from "../kinematics/transform.ts";
import { simulatedArm } from "../simulated.ts";
import { TEST_ARMS } from "../test_arms.ts";
import { sceneOf, thing } from "../test_scenes.ts";
import { readMeshes } from "./meshes.ts";

const CORNERS = [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]], FACES = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];
const facet = (face) =>
  `facet normal 0 0 1\nouter loop\n${face.map((i) => `vertex ${CORNERS[i].join(" ")}\n`).join("")}endloop\nendfacet\n`;

const FILES = {
  "a.STL": `solid a\n${FACES.map(facet).join("")}endsolid a\n`,
  "a.obj": [...CORNERS.map((v) => `v ${v.join(" ")}`), ...FACES.map((f) => `f ${f.map((i) => i + 1).join(" ")}`)].join(
    "\r\n",
  ),
  "a.dae": `<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
    <asset><unit meter="0.5"/><up_axis>Z_UP</up_axis></asset>
    <library_geometries><geometry id="g"><mesh>
      <source id="p"><float_array id="f" count="12">${CORNERS.flat().join(" ")}</float_array>
        <technique_common><accessor source="#f" count="4" stride="3">
          <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
        </accessor></technique_common></source>
      <vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
      <triangles count="4"><input semantic="VERTEX" source="#v" offset="0"/><p>${FACES.flat().join(" ")}</p></triangles>
    </mesh></geometry></library_geometries>
    <library_visual_scenes><visual_scene id="s"><node><scale>2 2 2</scale><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes>
    <scene><instance_visual_scene url="#s"/></scene></COLLADA>`,
};

const urdfWith = (names) =>
  `<robot><link name="a">${
    names.map((name) => `<collision><geometry><mesh filename="${name}"/></geometry></collision>`).join("")
  }</link></robot>`;

Deno.test("STL, OBJ and COLLADA give the same hull, in metres and with z still up", async () => {
  const names = Object.keys(FILES);
  const meshes = await readMeshes(
    urdfWith([...names, "absent.stl"]),
    (name) => FILES[name] && new TextEncoder().encode(FILES[name]),
  );
  assert.deepEqual([...meshes.keys()], names);
  for (const points of meshes.values()) {
    assert.deepEqual(boundsOf({ shape: { kind: "hull", points }, pose: IDENTITY }).max, [1, 2, 3]);
    assert.equal(points.length, 4);
  }
});

Deno.test("a file that is no mesh is refused by name", async () => {
  await assert.rejects(readMeshes(urdfWith(["a.stl"]), () => new Uint8Array(200).fill(7)), {
    name: "InputError",
    message: /"a.stl"/,
  });
});

Deno.test("a link collides as its mesh where that is given, and as a generous capsule where not", () => {
  const spec = simulatedArm(TEST_ARMS.seven, "flange"), state = { joints: spec.home, width: 0.08 };
  const column = (radius) =>
    [0, 0.1].flatMap((z) => [[radius, 0, z], [-radius, 0, z], [0, radius, z], [0, -radius, z]]);
  const startsBeside = (radius) => {
    const meshes = radius && new Map([1, 2].map((link) => [`package://seven/link${link}.stl`, column(radius)]));
    return loadArm({ ...spec, meshes }).checkStart(
      state,
      sceneOf([thing("pole", [0, 0.09], { size: [0.01, 0.01, 0.16] })]),
    ) === undefined;
  };
  assert.deepEqual([undefined, 0.05, 0.1].map(startsBeside), [false, true, false]);
});
