import assert from "node:assert/strict";
import { intendedScene } from "../intents/option.ts";
import { stillRobot } from "../intents/still_robot.ts";
import { towers } from "../intents/test_scenes.ts";
import { Agent } from "./agent.ts";

Deno.test("a stage that rests on an unconfirmed object is not passed while the arm finishes its retreat", async () => {
  let scene = towers(["red"], ["blue"], ["green"]);
  let isWaiting = false;
  const robot = {
    ...stillRobot("arm", scene),
    observe: () => Promise.resolve(scene),
    execute(option, _scene, _signal, _permit, { isLast }) {
      const objects = intendedScene(scene, option).objects.map((it) => ({ ...it, unconfirmed: it.id === "blue" }));
      scene = { ...scene, objects };
      isWaiting = !isLast;
      return Promise.resolve({ result: "released" });
    },
    finishRetreat() {
      const hasWaited = isWaiting;
      isWaiting = false;
      return Promise.resolve(hasWaited);
    },
  };
  const goal = { then: [{ stack: ["red", "blue"] }, { shift: ["green", [0.02, 0]] }] };
  const { status, code } = await new Agent({ robot, yes: true }).run({ goal });
  assert.deepEqual({ status, code }, { status: "failed", code: "unconfirmed" });
});
