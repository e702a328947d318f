import assert from "node:assert/strict";
import { intendedScene } from "../intents/option.ts";
import { stillRobot } from "../intents/still_robot.ts";
import { sceneWith } from "../intents/test_scenes.ts";
import { Agent } from "./agent.ts";
import { scripted } from "./language/test_model.ts";

/** The blocks that end in the bowl, when the green one comes into the picture only after the first move. */
async function movedBy(said, move) {
  const whole = sceneWith([
    { id: "red", label: "red block", at: [0.4, -0.1] },
    { id: "blue", label: "blue block", at: [0.4, 0] },
    { id: "green", label: "green block", at: [0.4, 0.2] },
    { id: "bowl", label: "bowl", at: [0.6, 0] },
  ]);
  const late = { ...whole.objects[2], colour: [0, 0.6, 0] };
  let scene = { ...whole, objects: whole.objects.toSpliced(2, 1) }, moves = 0;
  const robot = {
    ...stillRobot("test", scene),
    observe: () => Promise.resolve(scene),
    execute(option) {
      scene = intendedScene(scene, option);
      if (moves++ === 0) scene = { ...scene, objects: [...scene.objects, late] };
      return Promise.resolve({ result: "released" });
    },
  };
  const model = { ...scripted([{ move, in: "the bowl" }]), affords: () => 1, stays: () => 1 };
  const { status } = await new Agent({ robot, model, yes: true }).run({ instruction: said });
  assert.equal(status, "done");
  assert.equal(model.requests.length, 1);
  return scene.objects.filter(({ supports }) => supports.length > 0).map(({ id }) => id).toSorted();
}

Deno.test("an instruction about all of a kind covers one that comes into view, with no second reading", async () => {
  assert.deepEqual(await movedBy("put all the blocks in the bowl", "all blocks"), ["blue", "green", "red"]);
});

Deno.test("an instruction about one object does not pass to another that comes into view and fits it better", async () => {
  assert.deepEqual(await movedBy("put the leftmost block in the bowl", "the leftmost block"), ["blue"]);
});
