import { z } from "zod";
import { PAPER_METHODS, PAPER_SEARCH } from "../../../agent/methods/paper/problem.ts";
import { promptsSchema } from "../../../agent/methods/paper/prompts.ts";
import { listOf } from "../../suite.ts";

const VARIANTS = ["palette", "present"] as const;
export type Variant = typeof VARIANTS[number];

export const REAL_STEPS = 10;

export const settingsSchema = z.strictObject({
  blocks: listOf(z.int().min(2).max(8)).default([3, 5, 7]),
  variants: listOf(z.enum(VARIANTS)).default([...VARIANTS]),
  methods: listOf(z.enum([...PAPER_METHODS, "lifted"])).default([...PAPER_METHODS, "lifted"]),
  simulations: z.int().min(1).max(10_000).default(PAPER_SEARCH.simulations),
  depth: z.int().min(1).max(100).default(PAPER_SEARCH.depth),
  m: z.int().min(1).max(100).default(PAPER_SEARCH.m),
  reward: z.enum(["usual", "goal", "groups"]).default("usual"),
  temperature: z.number().min(0).max(2).default(0),
  /** The most searches, each followed by a step, in an episode of the paper's methods. */
  real_steps: z.int().min(1).max(100).default(REAL_STEPS),
  /** What carries out their real steps: the arm in the simulator, or the true rules with no physics. */
  online: z.enum(["arm", "rules"]).default("arm"),
  prompts: promptsSchema.prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;
