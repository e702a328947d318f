import assert from "node:assert/strict";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { seeded } from "../../intents/random.ts";
import { KNOWN_ANSWERS } from "../../launch/lab/model_fitness.ts";
import { simulate } from "../bridge/rig.ts";
import { afford } from "../fixtures.ts";
import { Engineer } from "./engineer.ts";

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
