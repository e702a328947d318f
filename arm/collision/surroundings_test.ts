import assert from "node:assert/strict";
import { seeded } from "../../intents/random.ts";
import { loadArm } from "../arm.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { limitsOf } from "../kinematics/limits.ts";
import { meritOf, posesAt } from "../kinematics/ready.ts";
import { fromXyzRpy, norm } from "../kinematics/transform.ts";
import { simulatedArm } from "../simulated.ts";
import { TEST_ARMS } from "../test_arms.ts";
import {
  armElements,
  bench,
  beside,
  box,
  boxTriangles,
  cell,
  fixed,
  jointValues,
  link,
  mesh,
  slide,
  twoArms,
} from "../test_cells.ts";
import { AT_HOME, onto, planned, refused, scattered, sceneOf, thing, toTable } from "../test_scenes.ts";
import { collisionText, rodPart } from "../urdf/text.ts";
import { unknownLinksOf } from "../urdf/unknown_links.ts";
import { parseUrdf } from "../urdf/urdf.ts";

const SCENE = sceneOf([thing("a", [0.45, 0.25]), thing("b", [0.45, -0.25])]), STACK = onto(SCENE, "a", "b");
const armIn = (urdf, more = {}) => loadArm({ ...BUILTIN_ARM, urdf, ...more });
const stack = (arm) => arm.planOption(AT_HOME, SCENE, STACK);
const meshOf = (...boxes) => {
  const triangles = boxes.flatMap((each) => boxTriangles(...each));
  return new Map([["cell.stl", Object.assign(triangles.flat(), { triangles })]]);
};
const TOP = [[0.3, 0, -0.025], [1.6, 1.2, 0.05]], SCREEN = [[0.55, 0, 0.1], [0.4, 0.02, 0.2]];

const BENCHES = {
  "beside the base in the tree": [beside(bench())],
  "above the base in the tree": [cell(bench(), fixed("world", "bench"), armElements(), fixed("bench", "base_link"))],
  "a little higher than was measured": [beside(bench(0.008))],
  "in the base's own link": [
    BUILTIN_ARM.urdf.replace('<link name="base_link">', `$&${box([0.3, 0, -0.02], [1.6, 1.2, 0.05])}`),
  ],
  "with a plate that the base is sunk into": [beside(bench(), link("plate", box([0, 0, 0.07], [0.25, 0.25, 0.14])))],
  "in one mesh with its walls and its roof": [
    beside(link("booth", mesh("cell.stl"))),
    {
      meshes: meshOf(TOP, [[-0.5, 0, 0.6], [0.04, 1.2, 1.2]], [[0.3, 0.6, 0.6], [1.6, 0.04, 1.2]], [[0.3, 0, 1.2], [
        1.6,
        1.2,
        0.04,
      ]]),
    },
  ],
  "whose mesh is not at hand": [beside(link("booth", mesh("cell.stl")))],
};

for (const [name, [urdf, more]] of Object.entries(BENCHES)) {
  Deno.test(`blocks are stacked on a bench ${name}`, () => {
    const arm = armIn(urdf, more);
    assert.equal(arm.reach.verify(SCENE, STACK), undefined);
    planned(stack(arm));
  });
}

Deno.test("a load is carried over a screen, be that a box or a part of the bench's mesh", () => {
  const tall = [[0.55, 0, 0.13], [0.4, 0.02, 0.26]], plain = planned(stack(armIn(BUILTIN_ARM.urdf)));
  for (
    const arm of [
      armIn(beside(link("screen", box(...tall)))),
      armIn(beside(link("screen", mesh("cell.stl"))), { meshes: meshOf(TOP, tall) }),
    ]
  ) {
    const holding = { joints: plain.carry.points[0].positions, width: 0.04, grasp: plain.grasp };
    assert.match(refused(arm.recheck(plain.carry, holding, SCENE)).reason, /the link "screen"/);
    const { carry, grasp } = planned(stack(arm));
    const obstacles = [{ name: "screen", pose: { position: tall[0], yaw: 0 }, size: tall[1] }];
    assert.equal(armIn(BUILTIN_ARM.urdf, { obstacles }).recheck(carry, { ...holding, grasp }, SCENE), undefined);
  }
});

Deno.test("search is told of a place that a fixed link takes up, however low that is", () => {
  for (const shape of [SCREEN, [[0.55, 0, 0.004], [0.1, 0.1, 0.008]]]) {
    const { reach } = armIn(beside(bench(), link("jig", box(...shape))));
    assert.match(refused(reach.screen(SCENE, toTable(SCENE, "a", [0.55, 0]))).reason, /the link "jig"/);
  }
});

Deno.test("a shoulder that just clears the table may just clear the bench", () => {
  const low = `<link name="link2">${box([0, 0.308, 0], [0.02, 0.02, 0.02])}`, home = BUILTIN_ARM.home.with(1, 0);
  const urdf = beside(bench(0.01)).replace('<link name="link2">', low), table = { ...BUILTIN_ARM.table, height: 0.01 };
  const [plain, onBench] = [BUILTIN_ARM.urdf.replace('<link name="link2">', low), urdf].map((text) =>
    armIn(text, { home, table }).planHome({ joints: home.with(0, 0.5), width: 0.08 }, sceneOf([], table))
  );
  assert.deepEqual(planned(onBench), planned(plain));
});

Deno.test("a post beside the shoulder is no mount, and is kept clear of", () => {
  const arm = armIn(beside(link("post", box([-0.12, 0, 0.5], [0.04, 0.04, 1]))));
  assert.match(refused(arm.checkStart(AT_HOME, SCENE)).reason, /too close to the link "post"/);
});

Deno.test("a fixed link without its mesh is unknown, and so is another arm's that has only a visual shape", () => {
  const unknown = (urdf) => unknownLinksOf(armIn(urdf).urdf, BUILTIN_ARM).map(({ name }) => name);
  assert.deepEqual(unknown(beside(link("booth", mesh("cell.stl")))), ["booth"]);
  const door = link("door", '<visual><geometry><box size="1 1 1"/></geometry></visual>');
  assert.deepEqual(
    unknown(cell(armElements(), fixed("world", "base_link"), door, slide("s", "world", "door", [1, 0, 0]))),
    ["door"],
  );
});

const AWAY = jointValues("other_", BUILTIN_ARM.home.with(0, 2)),
  OVER_A = jointValues("other_", [-0.37, 0.6, 0, -1.5, 0, 2.1, 0.8]);

Deno.test("a second arm is avoided where it is reported, also after it has moved", () => {
  let values = AWAY;
  const arm = armIn(twoArms(), { reported: () => values });
  assert.equal(arm.reach.verify(SCENE, STACK), undefined);
  const { approach } = planned(stack(arm));
  values = OVER_A;
  assert.match(refused(arm.reach.verify(SCENE, STACK)).reason, /the link "other_/);
  assert.match(refused(arm.recheck(approach, AT_HOME, SCENE)).reason, /the link "other_/);
});

Deno.test("a joint that is not reported may stand anywhere, unless it is parked or cannot matter", () => {
  const reported = () => ({}), { other_finger_joint: _, ...fingerless } = AWAY;
  assert.match(refused(stack(armIn(twoArms(), { reported }))).reason, /unreported joint "other_joint1"/);
  planned(stack(armIn(twoArms(), { reported, parked: AWAY })));
  refused(stack(armIn(twoArms(), { reported: () => OVER_A, parked: AWAY })));
  planned(stack(armIn(twoArms(), { reported: () => fingerless })));
  planned(stack(armIn(twoArms("", "other_", 3), { reported })));
});

Deno.test("the surroundings of an arm on a rail lie where its parked place puts them", () => {
  const urdf = cell(
    armElements(),
    slide("rail", "world", "base_link", [0, 1, 0]),
    link("jig", box([0.45, 0.65, 0.1], [0.1, 0.1, 0.2])),
    fixed("world", "jig"),
  );
  planned(stack(armIn(urdf)));
  assert.match(refused(stack(armIn(urdf, { parked: { rail: 0.4 } }))).reason, /the link "jig"/);
});

/** The arm of six joints, with a rod for each link. */
const SIX = simulatedArm(
  TEST_ARMS.six.replaceAll(/<collision>.*?link(\d)\.stl.*?<\/collision>/gs, (_, index) => {
    const end = parseUrdf(TEST_ARMS.six).joints[index].origin.position;
    return collisionText(rodPart([0, 0, 0], norm(end) > 0 ? end : [0, 0, 0.01], 0.04));
  }),
  "flange",
);
const mounted = (
  xyz,
  rpy,
) => [
  link("mount", box([0, 0, -0.02], [0.3, 0.3, 0.04])),
  fixed("world", "mount", fromXyzRpy(xyz, rpy)),
  fixed("mount", "link0"),
];
const MOUNTS = {
  "on a pedestal": mounted([0, 0, 0.2], [0, 0, 0]),
  "from the ceiling": mounted([0.1, 0, 0.85], [Math.PI, 0, 0]),
  "on a wall": mounted([-0.1, 0, 0.7], [0, Math.PI / 2, 0]),
  "on a slope": mounted([0, 0, 0.3], [0, Math.PI / 4, 0]),
  "leaning to one side": mounted([0, 0, 0.4], [Math.PI / 4, 0, 0]),
  "on a rail that it drives": [slide("rail", "world", "link0", [0, 1, 0], [0, 0, 0.05])],
  "on a lift that it drives": [slide("lift", "world", "link0", [0, 0, 1], [0, 0, 0.3])],
};

for (const [name, elements] of Object.entries(MOUNTS)) {
  Deno.test(`an arm that is mounted ${name} stacks blocks, in an upright frame`, () => {
    const table = { height: 0, area: { min: [0.35, -0.2], max: [0.55, 0.2] } };
    const spec = { ...SIX, urdf: cell(armElements("", SIX.urdf), ...elements), base: "world", table };
    const { chain } = loadArm({ ...spec, home: elements.length === 1 ? [0, ...SIX.home] : SIX.home });
    const linkage = { chain, limits: limitsOf(chain.joints, spec) }, empty = sceneOf([], table);
    const home = posesAt(linkage, [0.45, 0, 0.2], 0).sort((a, b) => meritOf(linkage, b) - meritOf(linkage, a))
      .find((home) => !loadArm({ ...spec, home }).checkStart({ joints: home, width: 0.08 }, empty));
    const arm = loadArm({ ...spec, home });
    const refusals = Array.from({ length: 10 }, (_, seed) => {
      const scene = scattered(seeded(seed), 2, 0.12, table);
      return arm.reach.verify(scene, onto(scene, "b0", "b1"))?.reason ?? [];
    }).flat();
    assert.deepEqual(refusals, []);
  });
}
