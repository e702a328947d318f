import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { solidsOf } from "../../arm/collision/solids.ts";
import { parseUrdf } from "../../arm/urdf/urdf.ts";
import { armOf } from "../../sim/chosen_arm.ts";
import { asHardware, assertStacked, BLUE, connect, RED, simulate } from "../bridge/rig.ts";
import { afford } from "../fixtures.ts";

const MESH = '<collision><geometry><mesh filename="package://arm_support/meshes/link3.obj"/></geometry></collision>';
const ARM = { ...BUILTIN_ARM, urdf: BUILTIN_ARM.urdf.replace('<link name="link3">', `$&${MESH}`) };
const TETRAHEDRON = "v 0 0 0\nv 0.02 0 0\nv 0 0.02 0\nv 0 0 0.02\nf 1 2 3\nf 1 2 4\nf 1 3 4\nf 2 3 4\n";

/** A workspace as colcon installs one. */
function workspace() {
  const folder = mkdtempDisposableSync(`${tmpdir()}/afford-`),
    share = join(folder.path, "arm_support/share/arm_support");
  mkdirSync(join(share, "meshes"), { recursive: true });
  writeFileSync(join(share, "meshes/link3.obj"), TETRAHEDRON);
  return { ...folder, share };
}

Deno.test("hardware without a mesh is moved by no way in, can still be looked at, and moves once it has it", async () => {
  await using sim = await simulate({ arm: ARM });
  using installed = workspace();
  const { meshesFor: _, ...profile } = asHardware(sim), time = sim.time;
  const command = (args, more = {}) =>
    afford([...args, "--robot", "arm.yaml"], { files: { "arm.yaml": stringify({ ...profile, ...more }) } });
  const task = ["--goal", `stack: [${BLUE}, ${RED}]`, "--model", "none"], run = ["run", ...task, "--yes"];

  for (const args of [run, ["point", RED, "--yes"], ["point", "--home", "--yes"]]) {
    const { code, stderr } = await command(args);
    assert.equal(code, 2);
    assert.match(stderr, /"link3" are not known.*"arm_support": FOLDER/);
  }
  await assert.rejects(connect(profile), { name: "InputError", message: /"arm_support"/ });
  for (const args of [["look"], ["plan", ...task]]) assert.equal((await command(args)).code, 0);
  assert.match(
    (await command(run, { link_boxes: { link33: [{ centre: [0, 0, 0], size: [1, 1, 1] }] } })).stderr,
    /"link33"/,
  );
  assert.equal(sim.time, time, "nothing moved");

  assert.equal((await command(run, { packages: { arm_support: installed.share } })).code, 0);
  assertStacked(sim);
});

Deno.test("init finds a package where ROS keeps them or where it is told, and names one that it lacks", async () => {
  await using sim = await simulate({ arm: ARM });
  using installed = workspace();
  const init = (env, ...args) => afford(["init", sim.url, ...args], { env });
  const [lacking, ...finding] = await Promise.all([
    init({}),
    init({ AMENT_PREFIX_PATH: join(installed.path, "arm_support") }),
    init({ COLCON_PREFIX_PATH: installed.path }),
    init({ ROS_PACKAGE_PATH: installed.path }),
    init({}, "--packages", installed.path),
  ]);
  assert.deepEqual(parse(lacking.stdout).packages, {});
  assert.match(lacking.stderr, /Not found: the meshes of arm_support.*ros2 pkg prefix/);
  for (const { stdout } of finding) assert.deepEqual(parse(stdout).packages, { arm_support: installed.share });
  assert.match((await init({}, "--packages", join(installed.path, "none"))).stderr, /no such folder/);
});

Deno.test("a simulated arm has the true meshes that lie beside its URDF", async () => {
  using installed = workspace();
  const urdf = join(installed.share, "arm.urdf");
  writeFileSync(urdf, ARM.urdf);
  const arm = await armOf({ urdf, tip: "link7" }), solids = solidsOf(parseUrdf(arm.urdf), arm);
  assert.ok(solids.some(({ shape }) => shape.kind === "hull") && !solids.some(({ guessed }) => guessed));
});

Deno.test("hardware moves on built-in bounds, and init and doctor name the links that rest on them", async () => {
  const mesh = MESH.replace(
    /package:[^"]+/,
    "file:///opt/ros/none/share/ur_description/meshes/ur5e/collision/base.stl",
  );
  await using sim = await simulate({
    arm: { ...BUILTIN_ARM, urdf: BUILTIN_ARM.urdf.replace('<link name="base_link">', `$&${mesh}`) },
  });
  const { meshesFor: _, ...profile } = asHardware(sim), files = { "arm.yaml": stringify(profile) };
  const robot = ["--robot", "arm.yaml", "--model", "none"], note = /Built-in bounds .* for "base_link"\./;

  const init = await afford(["init", sim.url]), doctor = await afford(["doctor", ...robot], { files });
  for (const text of [init.stdout, init.stderr, doctor.stdout]) assert.match(text, note);
  assert.doesNotMatch(init.stderr, /Not found/);
  assert.equal((await afford(["run", ...robot, "--goal", `stack: [${BLUE}, ${RED}]`, "--yes"], { files })).code, 0);
  assertStacked(sim);
});
