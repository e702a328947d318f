import assert from "node:assert/strict";
import { objectOf } from "../../../intents/scene.ts";
import { Agent } from "../../agent.ts";
import { scripted } from "../../language/test_model.ts";
import { kitchen, labRobot } from "./test_lab.ts";

Deno.test("a call that goes against the user's intents is not covered by yes, and other calls are", async () => {
  const robot = labRobot(kitchen(), { told: (skill) => skill });
  const model = scripted([], /Move: pour a bottle into a kettle/);
  const agent = new Agent({ robot, model, intents: ["Nothing may be poured into the kettle"], yes: true });

  const { status, reason, steps } = await agent.run({ goal: { is: ["kettle", "full"] } });
  assert.deepEqual([status, steps], ["declined", []]);
  assert.match(reason, /doubted step \(pour a bottle into a kettle\)/);

  assert.equal((await agent.run({ goal: { is: ["bottle", "open"] } })).status, "done");
  assert.ok(objectOf(robot.truth(), "bottle").facts.includes("open"));
});
