import assert from "node:assert/strict";
import { parse } from "yaml";
import { distance } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { simulate } from "../bridge/rig.ts";
import { sceneOf } from "../fixtures.ts";
import { Engineer } from "../lab/engineer.ts";

const PLACES = { red: [0.35, -0.25], blue: [0.62, -0.25], green: [0.62, 0.2], yellow: [0.35, 0.2], purple: [0.5, 0] };
const scene = sceneOf(Object.entries(PLACES).map(([id, at]) => ({ id, label: `${id} block`, at })));

const profileOf = (engineer) => parse(Deno.readTextFileSync(engineer.profile));

async function depthCheck(engineer) {
  const { stdout } = await engineer.afford("doctor", "--robot", engineer.profile, "--model", "none", "--json");
  const { verdict, text } = JSON.parse(stdout).checks.find(({ check }) => check === "depth camera");
  return `${verdict}: ${text}`;
}

Deno.test("a camera whose mount was measured by tape is found, calibrated, and then places objects", async () => {
  const mountError = { offset: [0.02, -0.015, 0.02], tilt: 0.05 };
  await using sim = await simulate({ scene, camera: { rgbd: { vendor: "zed", mountError } } });
  using engineer = new Engineer(sim, seeded(0));
  await engineer.must("init", sim.url);
  engineer.edit((profile) => profile.set("unmeasured", ["table", "perception.correction"]));
  assert.match(await depthCheck(engineer), /^failed: .*tilted by 2\.[89]°/);

  await engineer.must("calibrate", "--from-depth");
  const { table, unmeasured } = profileOf(engineer);
  assert.ok(Math.abs(table.height - 0.02) < 0.002, "the depth alone takes the camera's height on trust");
  assert.deepEqual(unmeasured, ["table", "perception.correction"]);

  await engineer.must("calibrate");
  engineer.setOut();
  assert.deepEqual(profileOf(engineer).unmeasured, []);
  assert.match(await depthCheck(engineer), /^ok: /);
  const { objects } = JSON.parse(await engineer.must("look", "--json"));
  for (const { label, pose } of sim.truth().objects) {
    assert.ok(distance(objects.find((it) => it.label === label).position, pose.position) < 0.005, label);
  }
});

Deno.test("init and doctor say how to align the depth", async () => {
  await using sim = await simulate({ scene, camera: { rgbd: { vendor: "orbbec", unaligned: true } } });
  using engineer = new Engineer(sim, seeded(0));
  const { stderr } = await engineer.afford("init", sim.url, "--save", engineer.profile);
  assert.match(stderr, /\/camera\/depth\/image_raw is not aligned.*depth_registration:=true[^]*perception\.depth/);
  engineer.edit((profile) => profile.set("timeouts", { perception: 2 }));
  assert.match(await depthCheck(engineer), /^failed: .*not aligned.*depth_registration:=true/);
});
