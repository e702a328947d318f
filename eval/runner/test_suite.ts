import { z } from "zod";
import { seeded } from "../../intents/random.ts";
import { defineSuite } from "../suite.ts";

/** A user's own suite, small enough to test the runner with. */
export default defineSuite({
  name: "dice",
  summary: "Throws dice.",
  settings: z.strictObject({ sides: z.int().min(2).default(6), label: z.string().default("die") }),
  seeds: 5,
  model: { usual: "none" },
  cases: ({ settings }) =>
    ["left", "right"].map((method) => ({ name: settings.label, method, factors: { label: settings.label } })),
  async run({ method }, { seed, settings, model, signal }) {
    const request = { kind: "test", messages: [{ role: "user", content: `${seed}` }], maxTokens: 1 } as const;
    // As the act loop does, it takes a fault for a result.
    const reply = await model?.complete(request, signal).catch(() => undefined);
    const score = -Math.ceil(seeded(seed, method)() * settings.sides);
    return { status: "done", steps: 1, llmCalls: reply ? 1 : 0, planningMs: 0, metrics: { score, never: NaN } };
  },
});
