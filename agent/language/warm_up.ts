import type { ModelClient } from "../models/client.ts";
import { passesExamination } from "./direct/examination.ts";
import { messagesToAsk } from "./prompt/prompt.ts";

/** Every prompt about an instruction begins alike, and on a CPU that beginning takes half of the model's time. */
export async function warmUp(llm: ModelClient, signal: AbortSignal): Promise<void> {
  // A model that passes is shown the table instead, which may change.
  if (!await passesExamination(llm, signal)) await llm.model.prefill?.(messagesToAsk("Ready?"), signal);
}
