import assert from "node:assert/strict";
import { join } from "node:path";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { gazeboLab } from "./gazebo.ts";
import { run, serve } from "./programs.ts";

const suiteFor = (
  profile,
) => [Deno.execPath(), "test", "-A", "--no-check", join(import.meta.dirname, "conformance.ts"), "--", profile];

function assertPassed({ code, stdout, stderr }) {
  assert.equal(code, 0, stdout + stderr);
  assert.match(stdout, /\| [1-9]\d* passed \| 0 failed/);
}

Deno.test("the conformance suite passes on the built-in simulator", async () => {
  using folder = temporaryFolder();
  await using sim = await serve(affordCommand(["sim", "--port", "0"]), /(ws:\S+)\n/);
  const profile = join(folder.path, "sim.yaml");
  Deno.writeTextFileSync(profile, JSON.stringify(simulatorProfile({ url: sim.match[1], arm: BUILTIN_ARM })));
  assertPassed(await run(suiteFor(profile), { AFFORD_HOME: folder.path, NO_COLOR: "1" }));
});

Deno.test("the conformance suite passes on real ROS 2 and rosbridge", async () => {
  await using lab = await gazeboLab();
  await using _gazebo = await lab.start([]);
  assertPassed(await lab.run(suiteFor("gazebo")));
});
