import assert from "node:assert/strict";
import { sceneWith } from "../../../intents/test_scenes.ts";
import { hear, scripted } from "../test_model.ts";

const scene = sceneWith(["red block", "blue block"].map((label) => ({ label })));
const PASS = [
  "4",
  "3",
  { goal: { stack: ["green", "blue", "red"] } },
  { decline: "Which?" },
  { goal: { inside: ["blue", "bin"] } },
  { decline: "No." },
  { goal: { on: ["cola", "green"] } },
];
const GOAL = { goal: { on: ["red_block", "blue_block"] } };

function examined(examination, replies, doubts) {
  const small = scripted([{ stack: "the blocks" }], undefined, doubts),
    left = { examination: [...examination], instruction: [...replies] };
  return {
    ...small,
    async complete(request) {
      const reply = request.schema ? undefined : left[request.kind]?.shift();
      if (reply === undefined) return await small.complete(request);
      return {
        text: typeof reply === "string" ? reply : JSON.stringify(reply),
        complete: true,
        promptTokens: 0,
        replyTokens: 0,
        seconds: 0,
      };
    },
  };
}

Deno.test("only a model that passes the whole examination writes the goal", async () => {
  assert.equal(await hear("do so", scene, examined(PASS, [GOAL])), "the red block on the blue block");
  for (const index of PASS.keys()) {
    assert.match(
      await hear("do so", scene, examined(PASS.with(index, { answer: "5" }), [GOAL])),
      /^a tower/,
      `${index}`,
    );
  }
});

Deno.test("a written goal that is faulty goes back once, and one that is doubted becomes a question", async () => {
  const faulty = { goal: { on: ["pink_block", "blue_block"] } };
  assert.equal(
    await hear("do so", scene, examined(PASS, [faulty, `\`\`\`json\n${JSON.stringify(GOAL)}\n\`\`\``])),
    "the red block on the blue block",
  );
  assert.match(
    await hear("do so", scene, examined(PASS, ["sure!", faulty])),
    /^declined: The model misread that.*pink_block/,
  );
  assert.equal(
    await hear("do so", scene, examined(PASS, [GOAL], /Do they want/)),
    "declined: Shall I end up with the red block on the blue block?",
  );
});
