import assert from "node:assert/strict";
import { describeGoal } from "../../intents/goals/goal.ts";
import { sceneWith } from "../../intents/test_scenes.ts";
import { ModelClient } from "../models/client.ts";
import { scripted } from "./test_model.ts";
import { understand } from "./understand.ts";

const lab = {
  facts: [["open", "closed"], ["full", "empty"]],
  skills: [{ name: "open", does: "open {it}", parameters: ["it"] }],
};
const scene = sceneWith([
  { id: "box", label: "bin", facts: ["closed"] },
  { id: "apple", label: "apple" },
  { id: "a", label: "cup", facts: ["empty"] },
  { id: "b", label: "cup", facts: ["full"] },
]);
const part = (words, object, state = "none") => ({ words, object, state });

async function hear(instruction, replies, agrees = /They say/) {
  const llm = new ModelClient(scripted(replies, agrees));
  const heard = await understand(instruction, { scene, lab, llm, signal: new AbortController().signal });
  return heard.type === "goal" ? describeGoal(heard.goal, scene) : heard.reason;
}

Deno.test("facts and moves make one goal, in which a later fact ends the one that it excludes", async () => {
  const parts = [
    part("open the bin", "the bin", "open"),
    part("put the apple in", "the apple"),
    part("shut it", "the bin", "closed"),
  ];
  const goal = await hear("open the bin, put the apple in and shut it", [parts, { move: "the apple", in: "the bin" }]);
  assert.equal(
    goal,
    "the bin open; then the bin open; the apple in the bin; then the apple in the bin; the bin closed",
  );
});

Deno.test("a fact can say which object is meant", async () => {
  assert.equal(
    await hear("fill the empty cup", [part("fill the empty cup", "the empty cup", "full")]),
    'the cup "a" full',
  );
});

Deno.test("a fact that the model does not stand by, or a part that it drops, is declined", async () => {
  const wrong = [part("paint the bin", "the bin", "open"), { cannot: "paint" }];
  assert.match(await hear("paint the bin", wrong, /^$/), /its skills deal with these facts: open, closed/);
  assert.match(
    await hear("open the bin and paint it", [part("open the bin", "the bin", "open")]),
    /left out "and paint it"/,
  );
});

Deno.test("a doubt about one part is a question about the whole", async () => {
  const replies = [[part("open the bin", "the bin", "open"), part("put the apple in", "the apple")], {
    move: "the apple",
    in: "the bin",
  }];
  const llm = new ModelClient(scripted(replies, /They say/, /Do they want you/));
  const { reason } = await understand("open the bin, put the apple in", {
    scene,
    lab,
    llm,
    signal: new AbortController().signal,
  });
  assert.match(reason, /^Do you mean this: the bin open.*the apple in the bin\?$/);
});
