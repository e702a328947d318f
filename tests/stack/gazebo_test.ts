import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { buildTower, centresAfterASecond, environment, gazeboLab } from "./gazebo.ts";
import { afford, run } from "./programs.ts";

/**
 * ROS 2's own hashes (RIHS01) of the types in control_msgs 5.8.0 and vision_msgs 4.1.1, made from their definition
 * files, and of tf2_msgs, as its nodes announce it. Each covers the name, type and order of every field, down through the nested types.
 */
const REAL_HASHES = {
  "control_msgs/action/FollowJointTrajectory":
    "RIHS01_738ebcb7a2d7cfa42f9f1001cc99ce3a4383d1cfe508015d9be8485e4b1c66f6",
  "control_msgs/action/GripperCommand": "RIHS01_e17c0e644eccf14bea84a0a93e0977182872c2eb7873ca6694900059b46dbc84",
  "tf2_msgs/msg/TFMessage": "RIHS01_e369d0f05a23ae52508854b66f6aa0437f3449d652e8cbf22d5abe85d020f087",
  "vision_msgs/msg/Detection3DArray": "RIHS01_793f5eab9595ac1c0da07873cc859db42eae51f0ee76056db8562515d830e018",
};

async function childrenOf(pid) {
  const { stdout } = await run(["ps", "-o", "pid=", "--ppid", String(pid)]);
  return stdout.trim().split(/\s+/).map(Number);
}

Deno.test("without a yes, `gazebo` says what it would download and installs nothing", async () => {
  using home = temporaryFolder();
  const { code, stderr } = await afford(["gazebo"], { AFFORD_HOME: home.path });
  assert.equal(code, 2);
  assert.match(stderr, /conda-forge.*community builds.*--yes/s);
  assert.deepEqual([...Deno.readDirSync(home.path)], []);
});

Deno.test("`gazebo` leaves alone a user's own profile of that name", async () => {
  using home = temporaryFolder();
  const profile = join(home.path, "robots", "gazebo.yaml");
  Deno.mkdirSync(join(home.path, "robots"));
  Deno.writeTextFileSync(profile, "name: my world");
  const { code, stderr } = await afford(["gazebo"], { AFFORD_HOME: home.path });
  assert.deepEqual([code, Deno.readTextFileSync(profile)], [2, "name: my world"]);
  assert.match(stderr, /a profile of your own/);
});

Deno.test("the message types built from bare field lists have the hashes of the real ones", async () => {
  await environment.install(console.error);
  for (const [type, hash] of Object.entries(REAL_HASHES)) {
    const { type_hashes } = JSON.parse(Deno.readTextFileSync(join(environment.ros, "share", `${type}.json`)));
    assert.equal(type_hashes.find(({ type_name }) => type_name === type).hash_string, hash);
  }
});

Deno.test("through real ROS 2, the Gazebo arm unstacks and rebuilds a tower, and Ctrl-C ends it all", async () => {
  await using lab = await gazeboLab();
  const scene = join(lab.home, "scene.yaml");
  const objects = [
    { id: "red", label: "red block", at: [0.5, 0.1], yaw: 0.4 },
    { id: "green", label: "green block", rests_on: "red" },
    { id: "blue", label: "blue block", at: [0.45, -0.1] },
  ];
  Deno.writeTextFileSync(scene, JSON.stringify({ objects }));
  await using gazebo = await lab.start(["--scene", scene]);
  const { status, reason, steps, offset } = await buildTower(lab, gazebo, ["blue", "red", "green"]);
  assert.equal(status, "done", reason);
  assert.deepEqual(steps.map(({ object }) => object), ["green", "red", "green"]);
  assert.ok(offset < 0.003, `${offset} m off`);

  const programs = await childrenOf(gazebo.pid);
  assert.equal(programs.length, 2);
  assert.equal((await gazebo.interrupt()).code, 0);
  assert.deepEqual(programs.filter((pid) => existsSync(`/proc/${pid}`)), []);
  assert.equal(existsSync(join(lab.home, "robots", "gazebo.yaml")), false);
});

Deno.test("through real ROS 2, the Gazebo arm takes a cup that is too wide to span by its rim", async () => {
  await using lab = await gazeboLab();
  const scene = join(lab.home, "scene.yaml"), to = [0.45, -0.15];
  const objects = [{ id: "cup", label: "cup", at: [0.5, 0.1], size: [0.1, 0.1, 0.08] }];
  Deno.writeTextFileSync(scene, JSON.stringify({ objects }));
  await using gazebo = await lab.start(["--scene", scene]);
  const goal = JSON.stringify({ place: ["cup", to] });
  const task = ["run", "--robot", "gazebo", "--goal", goal, "--model", "none", "--yes", "--json"];
  const { stdout, stderr } = await lab.run(affordCommand(task));
  assert.ok(stdout, stderr);
  const { status, reason, steps } = JSON.parse(stdout);
  assert.deepEqual([status, steps.length], ["done", 1], `${reason}\n${stderr}`);
  const { cup: { x, y, z } } = await centresAfterASecond(lab, gazebo.match[1]);
  assert.ok(Math.hypot(x - to[0], y - to[1], z - 0.04) < 0.005, `It is at ${x}, ${y}, ${z}`);
});

Deno.test("`gazebo` keeps to loopback and a secret path, runs only once, and ends whole when one of its programs dies", async () => {
  await using lab = await gazeboLab();
  await using gazebo = await lab.start([]);
  const listening = (await lab.run(["ss", "--listening", "--numeric", "--tcp", "--udp", "--no-header"])).stdout;
  const addresses = listening.trim().split("\n").map((line) => line.split(/ +/)[4]);
  assert.deepEqual(addresses.filter((address) => !/^(127\.0\.0\.1|.*%lo):/.test(address)), []);
  const open = `const socket = new WebSocket(Deno.args[0]);
    socket.onopen = socket.onerror = ({ type }) => Deno.exit(type === "open" ? 0 : 1);`;
  const opens = async (url) => (await lab.run([Deno.execPath(), "eval", open, url])).code === 0;
  const url = gazebo.match[1];
  assert.deepEqual([await opens(url), await opens(new URL("/", url).href)], [true, false]);
  assert.match((await lab.run(affordCommand(["gazebo"]))).stderr, /running already/);
  assert.ok(existsSync(join(lab.home, "robots", "gazebo.yaml")));

  const [victim, other] = await childrenOf(gazebo.pid);
  Deno.kill(victim, "SIGKILL");
  const [{ code }] = await gazebo.ended;
  assert.equal(code, 2);
  assert.match(gazebo.output(), /ended with SIGKILL/);
  assert.equal(existsSync(`/proc/${other}`), false);
});

Deno.test("when `gazebo` is killed its programs end too, and it can be started again", async () => {
  await using lab = await gazeboLab();
  await using killed = await lab.start([]);
  const programs = (await childrenOf(killed.pid)).join();
  const stillRunning = async () => (await run(["ps", "-o", "stat=", "-p", programs])).stdout.match(/^[^Z\n]/gm) ?? [];
  assert.equal((await stillRunning()).length, 2);
  Deno.kill(killed.pid, "SIGKILL");
  for (let tries = 0; tries < 100 && (await stillRunning()).length > 0; tries++) await delay(100);
  assert.deepEqual(await stillRunning(), []);
  await using _again = await lab.start([]);
});

Deno.test("`doctor` and `init` work on real ROS 2 without rosapi", async () => {
  await using lab = await gazeboLab();
  await using gazebo = await lab.start([]);
  const doctor = await lab.run(affordCommand(["doctor", "--robot", "gazebo", "--model", "none"]));
  assert.equal(doctor.code, 0, doctor.stdout + doctor.stderr);
  const init = await lab.run(affordCommand(["init", gazebo.match[1]]));
  assert.equal(init.code, 0, init.stderr);
  assert.match(init.stdout, /action: \/arm_controller\/follow_joint_trajectory/);
  assert.match(init.stdout, /detections: \/detections/);
});
