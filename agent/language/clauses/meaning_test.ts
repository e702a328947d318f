import assert from "node:assert/strict";
import { describeGoal } from "../../../intents/goals/goal.ts";
import { sceneWith } from "../../../intents/test_scenes.ts";
import { meaningOf } from "./meaning.ts";

Deno.test("a lab's fact keeps its words, even one that can mean the table", async () => {
  const scene = sceneWith([{ label: "red block" }]), fits = () => Promise.resolve([]);
  const context = { scene, fits, mentions: [], handled: new Set(), anchors: new Set(), preferences: [], intents: [] };
  const { goal } = await meaningOf([{ make: "the red block", fact: "surface treated", excludes: [] }], context, []);
  assert.match(describeGoal(goal, scene), /surface treated/);
});
