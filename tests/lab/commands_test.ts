import assert from "node:assert/strict";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { distance, planarDistance } from "../../intents/geometry.ts";
import { seeded } from "../../intents/random.ts";
import { objectOf } from "../../intents/scene.ts";
import { KNOWN_ANSWERS } from "../../launch/lab/model_fitness.ts";
import { simulate } from "../bridge/rig.ts";
import { afford, sceneOf } from "../fixtures.ts";
import { Engineer } from "./engineer.ts";

const OBJECTS = [
  ...Object.entries({ red: [0.35, -0.25], blue: [0.6, -0.25], green: [0.6, 0.1], pink: [0.35, 0], grey: [0.5, -0.1] })
    .map(([id, at]) => ({ id, label: `${id} block`, at })),
  { id: "bin", label: "bin", at: [0.45, 0.23], yaw: 0.2 },
];

Deno.test("from a URL to a first pick into a bin that the camera does not see", async () => {
  const camera = { tags: true, noise: 0.003, bias: 0.015, missed: 0.1, unseen: ["bin"] };
  await using sim = await simulate({ scene: sceneOf(OBJECTS), camera, ur: true, blocking: true });
  using engineer = new Engineer(sim, seeded(0));
  const robot = ["--robot", engineer.profile], run = ["--goal", "inside: [red, bin]", "--model", "none", "--yes"];

  await engineer.must("init", sim.url);
  engineer.fillIn();
  assert.match((await engineer.afford("calibrate", ...robot)).stderr, /rests on "gripper"/);
  engineer.edit((profile) => profile.set("unmeasured", ["table", "perception.correction"]));
  await engineer.must("calibrate");
  await engineer.must("calibrate", "--fixture", "bin");
  engineer.setOut();
  assert.equal(JSON.parse(await engineer.must("doctor", "--model", "none", "--json")).fit, true);

  const { objects } = JSON.parse(await engineer.must("look", "--json"));
  assert.equal(objects.length, OBJECTS.length);
  for (const { id, position } of objects) {
    assert.ok(distance(position, objectOf(sim.truth(), id).pose.position) < 0.006, id);
  }

  const time = sim.time;
  assert.equal((await engineer.afford("point", "green", ...robot)).code, 1);
  assert.equal(sim.time, time, "nothing moves without approval");
  await engineer.must("point", "Green Block", "--yes");
  assert.ok(planarDistance(JSON.parse(await engineer.must("look", "--json")).fingertips, [0.6, 0.1]) < 0.006);
  await engineer.must("point", "red", "--yes");
  await engineer.must("run", ...run);
  assert.deepEqual(objectOf(sim.truth(), "red").supports, ["bin"]);
  assert.match(await engineer.must("look"), /leftover_1 .* may have been taken out/);

  sim.inject({ kind: "protective_stop" });
  const refused = await engineer.afford("run", ...run, ...robot);
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /protective stop/);
});

/** An Ollama whose one model says yes to the questions that `agrees` picks. */
function ollamaThat(agrees) {
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const { pathname } = new URL(request.url);
    if (pathname === "/api/tags") return Response.json({ models: [{ name: "tiny:latest", digest: "abc123" }] });
    if (pathname !== "/api/chat") return Response.json({ version: "0.24.0", capabilities: ["completion"] });
    const token = agrees((await request.json()).messages.at(-1).content) ? "yes" : "no";
    return Response.json({
      message: { content: token },
      done: true,
      logprobs: [{ top_logprobs: [{ token, logprob: 0 }] }],
    });
  });
}

Deno.test("a model that always agrees is unfit and is kept from a robot, until it passes", async () => {
  let agrees = () => true;
  await using ollama = ollamaThat((question) => agrees(question));
  await using sim = await simulate();
  using engineer = new Engineer(sim, seeded(0));
  const env = { OLLAMA_HOST: `127.0.0.1:${ollama.addr.port}`, AFFORD_HOME: engineer.folder };
  const files = { "robot.yaml": JSON.stringify(simulatorProfile({ url: sim.url, arm: sim.arm })) };
  const doctor = () => afford(["doctor", "--model", "tiny"], { env });
  const plan = () =>
    afford(["plan", "--robot", "robot.yaml", "--model", "tiny", "--goal", "near: [red block, blue block]"], {
      env,
      files,
    });

  const unfit = await doctor();
  assert.equal(unfit.code, 1);
  assert.match(unfit.stdout, /FAILED +model +tiny is unfit: 6 of 12/);
  assert.match((await plan()).stderr, /found that tiny is unfit/);

  agrees = (question) =>
    !KNOWN_ANSWERS.some(({ moved, target, answer }) =>
      !answer && question.includes(moved) && question.includes(target)
    );
  assert.match((await doctor()).stdout, /ok +model +tiny is fit: 12 of 12/);
  assert.equal((await plan()).code, 0);
});
