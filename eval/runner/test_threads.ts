import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { isMainThread } from "node:worker_threads";
import { z } from "zod";
import { Fault, InputError } from "../../intents/errors.ts";
import { defineSuite } from "../suite.ts";

const DONE = { status: "done", steps: 0, llmCalls: 0, planningMs: 0 } as const;
const ERRORS = { refusing: new InputError("No"), faulty: new Fault("storage_failed", "Full"), buggy: new TypeError() };

/** A suite that one thread cannot finish: the main one waits until another has begun an episode. */
export default defineSuite({
  name: "threads",
  summary: "Needs two threads.",
  path: "a file for the other thread to make",
  settings: z.strictObject({ ends: z.enum(["well", "refusing", "faulty", "buggy"]) }),
  seeds: 2,
  cases: () => [{ name: "meeting", method: "wait" }],
  async run(_, { path = "", settings: { ends }, signal }) {
    if (isMainThread) {
      while (!existsSync(path)) await setTimeout(10, undefined, { signal });
      return DONE;
    }
    Deno.writeTextFileSync(path, "");
    if (ends !== "well") throw ERRORS[ends];
    return { ...DONE, details: "another thread" };
  },
});
