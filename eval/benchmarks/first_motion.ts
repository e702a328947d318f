import { z } from "zod";
import type { Findings, Setup } from "./benchmark.ts";
import { afford } from "./command_line.ts";

const resultsSchema = z.object({
  episodes: z.array(z.object({
    name: z.string(),
    llmCalls: z.number(),
    planningMs: z.number(),
    metrics: z.object({ promptTokens: z.number(), replyTokens: z.number(), modelSeconds: z.number() }).partial(),
  })),
});

/** Of the paper's suite: `partial` up to its first real step, and all of `lifted`'s planning. */
const CASES = { lifted: "3 blocks, default budget", partial: "3 blocks, present" };

export default async function firstMotion({ model, scratch }: Setup): Promise<Findings> {
  if (model === undefined) return { leftOut: "lifted against partial: --model NAME, or --model recording" };
  const recorded = model.startsWith("recording");

  async function measure(method: keyof typeof CASES) {
    const settings = ["blocks=[3]", "real_steps=1", "variants=[present]"].flatMap((setting) => ["--set", setting]);
    const flags = ["--model", model!, "--method", method, "--seeds", "1", "--out", method, "--json"];
    const { output } = await afford(scratch, ["eval", "paper", ...flags, ...settings]);
    const { episodes } = resultsSchema.parse(JSON.parse(output));
    const { llmCalls, planningMs, metrics } = episodes.find((episode) => episode.name === CASES[method])!;
    const { promptTokens = NaN, replyTokens = NaN, modelSeconds = NaN } = metrics;
    return [planningMs / 1000 + (recorded ? modelSeconds : 0), llmCalls, promptTokens, replyTokens] as const;
  }

  // `lifted` goes first, so the loading of the model falls on it.
  const lifted = await measure("lifted"), partial = await measure("partial");
  const ratios = partial.map((figure, i) => figure / lifted[i]!);
  return {
    sections: [{
      title: "To the first motion, with no stored answers",
      note: `Three blocks to be brought together, given as a goal. ${
        recorded ? "No model ran: its seconds are those of the recording, whatever the load was then." : `By ${model}.`
      }`,
      table: {
        columns: ["method", "seconds", "LLM calls", "prompt tokens", "reply tokens"],
        rows: [["lifted", ...lifted], ["partial", ...partial], ["partial / lifted", ...ratios]],
      },
    }],
    targets: [{
      figure: `first motion, times sooner than partial${recorded ? " (recorded seconds)" : ""}`,
      measured: ratios[0]!,
      wanted: "at least",
      bound: 10,
    }],
  };
}
