// Answers the planner's two questions with code of your own. For an LLM, pass `await connectOllama({ model })` instead.
import { type Context, reach, simulate } from "@afford/afford";

const ROUND = ["ball", "egg", "apple"];
const judge = ({ target = "table" }: Context) => Promise.resolve(ROUND.includes(target) ? 0.05 : 0.95);

await using table = await simulate({ objects: [...ROUND, "book", "block"].map((label) => ({ label })) });

const { status, steps } = await reach({ on: ["block", { except: "block" }] }, {
  robot: table.robot,
  model: { affords: judge, stays: judge },
  yes: true,
});
console.log(steps.map(({ words }) => words).join("\n"));
console.log(status);
