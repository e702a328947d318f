/** Runs in a network of its own: Gazebo and the example's rclpy server, driven through real ROS 2 and rosbridge. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { withSkills } from "../../bridge/profile/profile.ts";
import { connectRobot } from "../../bridge/robot.ts";
import { stopRemotely } from "../../bridge/safety/remote_stop.ts";
import { objectOf } from "../../intents/scene.ts";
import { Environment } from "../../launch/gazebo/environment.ts";
import { Program } from "../../launch/gazebo/program.ts";
import { startGazebo } from "../../launch/gazebo/start.ts";
import { loadSkills } from "../../launch/robot/skills.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { readYamlFile } from "../../system/files.ts";
import { environment } from "./gazebo.ts";
import { afford, ROOT } from "./programs.ts";

const [overlay] = Deno.args, EXAMPLE = join(ROOT, "examples/skills"), signal = new AbortController().signal;

/** As if the workspace with lab_msgs had been sourced. */
class WithOverlay extends Environment {
  override get variables() {
    const { AMENT_PREFIX_PATH: prefixes, LD_LIBRARY_PATH: libraries, ...rest } = super.variables;
    const paths = { AMENT_PREFIX_PATH: `${overlay}:${prefixes}`, LD_LIBRARY_PATH: `${overlay}/lib:${libraries}` };
    return { ...rest, ...paths, PYTHONPATH: `${overlay}/lib/python3.11/site-packages` };
  }
}

const { scene } = loadScene(await readYamlFile(join(EXAMPLE, "scene.yaml")), { seed: 0 });
await using gazebo = await startGazebo(new WithOverlay(environment.folder), scene, signal);
await using server = new Program("The lab", [environment.python, "-B", "server.py"], EXAMPLE, gazebo.variables);
server.ended.then(({ report }) => console.error(report));

const skills = await loadSkills(join(EXAMPLE, "skills.yaml"));
const profile = withSkills({ ...gazebo.profile, timeouts: { ...gazebo.profile.timeouts, facts: 20 } }, skills);
const pour = { skill: "pour", arguments: { source: "bottle", target: "cup" } };
let onFeedback = (_values) => {};
const connect = (to = profile) =>
  connectRobot(to, { signal, onTelemetry: (it) => it.kind === "feedback" && onFeedback(it.values) });
const perform = async (robot, call) => await robot.perform(call, await robot.observe(signal), signal);
const reported = async (robot, id) => objectOf(await robot.observe(signal), id).reportedFacts;

{
  await using robot = await connect();
  assert.deepEqual(await reported(robot, "bottle"), ["closed", "full"]);
  assert.deepEqual(await perform(robot, pour), { result: "aborted", text: "bottle is not open" });

  const progress = [];
  onFeedback = (values) => progress.push(values.progress);
  assert.deepEqual(await perform(robot, { skill: "open", arguments: { thing: "bottle" } }), { result: "succeeded" });
  assert.ok(progress.at(-1) > 0.5, `feedback: ${progress}`);
  assert.deepEqual(await reported(robot, "bottle"), ["full", "open"]);
}
for (const stop of [(robot) => robot.stop(), () => stopRemotely(profile, { seconds: 20 })]) {
  await using robot = await connect();
  let stopping;
  onFeedback = () => stopping ??= stop(robot);
  await assert.rejects(perform(robot, pour), { name: "Stopped" });
  assert.equal((await stopping).confirmed, true);
}
{
  const mistyped = skills.skills.map((skill) => ({ ...skill, type: "control_msgs/action/GripperCommand" }));
  const connecting = connect(withSkills(profile, { facts: [], skills: mistyped }));
  await assert.rejects(connecting, { name: "InputError", message: /is of the type lab_msgs\/action\/Use, and not/ });
}
{
  const misspelt = skills.skills.map((skill) => ({ ...skill, goal: { thingy: "{source.id}" } }));
  await using robot = await connect(withSkills(profile, { facts: [], skills: misspelt }));
  await assert.rejects(perform(robot, pour), { code: "goal_rejected", message: /pour was not taken/ });
}
{
  await using robot = await connect();
  assert.deepEqual(await reported(robot, "cup"), ["empty"], "a cancelled pour went on");
  assert.deepEqual(await perform(robot, { skill: "close", arguments: { thing: "bottle" } }), { result: "succeeded" });
}

const file = join(Deno.env.get("AFFORD_HOME"), "lab.yaml");
Deno.writeTextFileSync(file, JSON.stringify(gazebo.profile));
const task = ["--goal", "is: [cup, full]", "--model", "none", "--yes", "--json"];
const { stdout, stderr } = await afford(["run", "--robot", file, "--skills", join(EXAMPLE, "skills.yaml"), ...task]);
assert.equal(JSON.parse(stdout).status, "done", stdout + stderr);
await using robot = await connect();
assert.deepEqual([await reported(robot, "cup"), await reported(robot, "bottle")], [["full"], ["empty", "open"]]);
