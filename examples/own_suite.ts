// A suite of your own. Run it with: deno task eval examples/own_suite.ts
import { defineSuite, reach, simulate } from "@afford/afford";

export default defineSuite({
  name: "rows",
  summary: "Blocks into a row.",
  seeds: 2,
  cases: () => [2, 3].map((blocks) => ({ name: `${blocks} blocks`, method: "lifted", factors: { blocks } })),
  async run({ factors: { blocks } }, { seed, signal }) {
    await using table = await simulate({ objects: Array(blocks).fill({ label: "block" }) }, { seed, signal });
    let thinkingSince = 0, planningMs = 0;
    const { steps } = await reach({ row: { label: "block" } }, {
      robot: table.robot,
      yes: true,
      seed,
      onEvent({ type }) {
        if (type === "thinking") thinkingSince = performance.now();
        if (type === "planned") planningMs += performance.now() - thinkingSince;
      },
    });
    // Judge by the simulator's poses, not by what the agent believes.
    const xs = table.truth().objects.map(({ pose }) => pose.position[0]);
    const crookedness = Math.max(...xs) - Math.min(...xs);
    return {
      status: crookedness < 0.015 ? "done" : "failed",
      steps: steps.length,
      llmCalls: 0,
      planningMs,
      metrics: { crookedness },
    };
  },
});
