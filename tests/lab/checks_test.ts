import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { profileSchema } from "../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { isAtHome } from "../../bridge/state/view.ts";
import { examineRobot, refuseUnfitRobot } from "../../launch/lab/examination.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import { objectAt, sceneOf } from "../../sim/test_client.ts";
import { never, simulate } from "../bridge/rig.ts";

const tagsOf = (sim) =>
  sim.truth().objects.map(({ id, label, size }, i) => ({ frame: tagFrameOf(i), id, label, size }));

/** What the checks find fault with. `short` names the one deadline that the fault is meant to run into. */
async function complaints({ simulator = {}, change = () => ({}), strike = () => {}, short }) {
  await using sim = await simulate(simulator);
  const { meshesFor: _, ...sound } = simulatorProfile({ url: sim.url, arm: sim.arm });
  const io = await RobotIO.open(profileSchema.parse({ ...sound, ...change(sound, sim) }), { signal: never });
  try {
    await strike(sim, io);
    if (short) io.profile.timeouts[short] = short === "startup" ? 0.2 : 1.5;
    const time = sim.time, results = await examineRobot(io, never);
    assert.equal(sim.time, time, "nothing moved");
    return results.filter(({ verdict }) => verdict !== "ok").map(({ check, verdict, text }) =>
      `${check} ${verdict}: ${text}`
    );
  } finally {
    await io.ros.close();
  }
}

const withTags = (_, sim) => ({ perception: { tags: tagsOf(sim), frames: 1 } });
const fault = (kind) => (sim) => sim.inject({ kind });

Deno.test("a sound robot draws no complaint, by detections or by tags on Humble", async () => {
  assert.deepEqual(await complaints({}), []);
  const simulator = { ur: true, blocking: true, camera: { tags: true, noise: 0.003, missed: 0.1 } };
  // With the usual number of frames, since a single one may miss a tag.
  const change = (_, sim) => ({ perception: { tags: tagsOf(sim) } });
  assert.deepEqual(await complaints({ simulator, change }), []);
});

const MESH = '<collision><geometry><mesh filename="package://arm/base.stl"/></geometry></collision>';
const URDF_WITH_MESH = BUILTIN_ARM.urdf.replace("<collision>", `${MESH}<collision>`);

const CASES = {
  "an unmeasured value": [{ change: () => ({ unmeasured: ["table"] }) }, /^profile failed: .*"table"/],
  "another robot's URDF": [{ change: () => ({ urdf_fingerprint: "urdf-0" }) }, /^description failed: .*another URDF/],
  "hardware whose meshes are not given": [
    { simulator: { arm: { ...BUILTIN_ARM, urdf: URDF_WITH_MESH } }, change: () => ({ hardware: true }) },
    /^meshes failed: .*`packages: \{ "arm"/,
  ],
  "an inactive controller": [{ strike: fault("controller_inactive") }, /^arm failed: .*--activate arm_controller/],
  "a bridge that loses cancels": [{ strike: fault("cancels_lost"), short: "link" }, /^cancel failed: .*not be stopped/],
  "a protective stop": [
    { simulator: { ur: true }, strike: fault("protective_stop") },
    /^UR status failed: .*protective/,
  ],
  "a wrong arm action": [
    { change: ({ arm }) => ({ arm: { ...arm, action: "/arm" } }), short: "startup" },
    /^cancel failed: Nothing serves \/arm\..*found: .*\/arm_controller/,
  ],
  "a wrong gripper action": [
    { change: ({ gripper }) => ({ gripper: { ...gripper, action: "/hand" } }), short: "startup" },
    /^gripper failed: Nothing serves \/hand/,
  ],
  "Jazzy's gripper under Humble's interface": [
    { simulator: { gripperDriver: "parallel_gripper_command" } },
    /^gripper failed: .*interface to parallel_gripper_command/,
  ],
  "a silent camera": [
    { change: ({ perception }) => ({ perception: { ...perception, detections: "/silent" } }), short: "perception" },
    /^camera failed: No object poses came on \/silent/,
  ],
  "a detection with no depth": [
    {
      strike: async (sim, io) => {
        const glass = { results: [{ hypothesis: { class_id: "glass" } }] };
        sim.cell.graph.topics.get("/detections").tamper = (
          message,
        ) => [{ ...message, detections: [...message.detections, glass] }];
        await io.ros.until(() => io.camera.flaws.hasDropped, { seconds: 30 });
      },
    },
    /^camera warning: A detection of "glass" had no position/,
  ],
  "a table 3 cm too low": [
    { change: ({ table }) => ({ table: { ...table, height: -0.03 } }) },
    /^table failed: .*30 mm above/,
  ],
  "an area in centimetres": [
    { change: ({ table }) => ({ table: { ...table, area: { min: [30, -30], max: [70, 30] } } }) },
    /^reach failed: .*in metres/,
  ],
  "a home inside an obstacle": [
    { change: () => ({ obstacles: [{ name: "shelf", centre: [0.4, 0, 0.5], size: [0.6, 0.1, 0.3] }] }) },
    /^home failed: .*shelf/,
  ],
  "a tag size a fifth too large": [
    { simulator: { camera: { tags: true, scale: 1.2 } }, change: withTags },
    /^table failed: .*below.*tag size/,
  ],
  "the detector's default tag size": [
    { simulator: { camera: { tags: true, scale: 30 } }, change: withTags },
    /^tags failed: .*wrong tag size/,
  ],
  "a tag that is not listed": [
    {
      simulator: { camera: { tags: true } },
      change: (_, sim) => ({ perception: { tags: tagsOf(sim).slice(1), frames: 1 } }),
    },
    /^tags failed: .*tag36h11:0/,
  ],
  "a listed tag that is out of sight": [
    { simulator: { camera: { tags: true } }, change: withTags, strike: hideATag },
    /^camera warning: It does not show "vase"/,
  ],
  "an arm that hides the only tag": [
    {
      simulator: { scene: sceneOf(objectAt("red block", [0.45, 0.15])), camera: { tags: true } },
      change: withTags,
      strike: async (sim, io) => {
        await io.look(never);
        sim.guide([0.45, 0.15, 0.08]);
        await io.ros.until(() => !isAtHome(io.arm, io.joints.lastHeard(io.arm.jointNames)), {
          seconds: 30,
        });
      },
      short: "link",
    },
    /^camera failed: No tag .*away from home.*jog/,
  ],
  "a simulator's profile on a robot with no simulated clock": [
    { strike: (sim) => sim.cell.graph.topics.delete("/clock"), short: "startup" },
    /^clock failed: .*may be a real arm/,
  ],
  "hardware whose stamps stand still": [
    { change: () => ({ hardware: true, perception: { frames: 1 } }), strike: disguise, short: "link" },
    /^clock failed: .*stale/,
  ],
};

function hideATag(_, { profile }) {
  profile.perception.tags.push({ frame: "tag36h11:9", id: "vase", label: "vase", size: [0.1, 0.1, 0.1] });
}

function disguise(sim) {
  sim.cell.graph.parameters.clear();
}

for (const [name, [setting, expected]] of Object.entries(CASES)) {
  Deno.test(`the checks find ${name}`, async () => {
    const found = await complaints(setting);
    assert.match(found.join("\n"), expected);
  });
}

Deno.test("a robot without rosapi or a controller manager passes, and a failure refuses it", async () => {
  await using sim = await simulate();
  const { services } = sim.cell.graph;
  for (const name of services.keys()) if (!name.includes("/_action/")) services.delete(name);
  const io = await RobotIO.open(simulatorProfile({ url: sim.url, arm: sim.arm }), { signal: never });
  try {
    await refuseUnfitRobot(io, never);
    io.profile.unmeasured.push("home");
    await assert.rejects(refuseUnfitRobot(io, never), { name: "InputError", message: /doctor`:\n {2}profile: / });
  } finally {
    await io.ros.close();
  }
});

Deno.test("a program that connects to an unfit robot may watch it, but not move it", async () => {
  await using sim = await simulate();
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  const path = `${folder.path}/robot.yaml`;
  Deno.writeTextFileSync(path, JSON.stringify(simulatorProfile({ url: sim.url, arm: sim.arm })));
  sim.inject({ kind: "controller_inactive" });
  const program = `
    import { connectProfile } from "${import.meta.resolve("../../mod.ts")}";
    const { signal } = new AbortController();
    await (await connectProfile("${path}", { signal, watchOnly: true })).close();
    await connectProfile("${path}", { signal }).then((robot) => robot.close(), ({ message }) => console.log(message));`;
  const command = new Deno.Command(Deno.execPath(), { args: ["eval", program], env: { AFFORD_HOME: folder.path } });
  assert.match(
    new TextDecoder().decode((await command.output()).stdout),
    /fails checks.*\n.*arm_controller is inactive/,
  );
});
