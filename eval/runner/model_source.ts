import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { openModel } from "../../agent/models/providers.ts";
import { InputError } from "../../intents/errors.ts";
import type { LanguageModel } from "../../intents/ports.ts";
import type { AnswerSource, ModelUse, Suite } from "../suite.ts";
import { record, replay } from "./recording.ts";

/** A source of answers, with the file that it replays or records to. */
export interface ModelSource {
  readonly source: AnswerSource;
  readonly recording?: string | undefined;
  readonly ollamaHost?: string | undefined;
}

export const keptRecording = (suite: string): string =>
  fileURLToPath(new URL(`../recordings/${suite}.jsonl`, import.meta.url));

export interface ModelChoice {
  /** "none", "recording", "recording:FILE", "simulated:RATES", or the name of a live model. Default: the suite's. */
  readonly model?: string | undefined;
  /** Default: `OLLAMA_HOST`. */
  readonly ollamaHost?: string | undefined;
}

export async function chooseModelSource(
  suite: Suite,
  { model: choice, ollamaHost }: ModelChoice,
  signal: AbortSignal,
): Promise<ModelSource> {
  const text = choice ?? suite.model?.usual;
  if (!suite.model || text === undefined || text === "none") return { source: { kind: "none" } };
  const [, kind, rest] = /^(recording|simulated)(?::(.*))?$/s.exec(text) ?? [];
  if (kind === "simulated") return { source: { kind, errorRates: readErrorRates(rest, suite.name, suite.model) } };
  if (kind === "recording") {
    const recording = rest ? resolve(rest) : keptRecording(suite.name);
    const { name, digest } = replay(recording).identity;
    return { source: { kind, name, digest }, recording };
  }
  const { name, digest } = (await openModel(text, { host: ollamaHost, signal })).identity;
  return { source: { kind: "live", name, digest }, ollamaHost };
}

/** The language model of a source, if it has one. */
export async function modelOf(
  { source, recording, ollamaHost }: ModelSource,
  signal: AbortSignal,
): Promise<LanguageModel | undefined> {
  if (source.kind === "none" || source.kind === "simulated") return undefined;
  const model = source.kind === "live"
    ? await openModel(source.name, { host: ollamaHost, signal })
    : replay(recording!);
  if (model.identity.digest !== source.digest) throw new InputError(`${source.name} changed during the run.`);
  return source.kind === "live" && recording ? record(model, recording) : model;
}

/** "0.1" sets every kind of error. "0.1,listing=0.4" sets one apart from the rest. */
function readErrorRates(text: string | undefined, suite: string, { errorKinds }: ModelUse): Record<string, number> {
  if (!errorKinds) throw new InputError(`The suite ${suite} has no simulated model. Name a real one, or none.`);
  const refuse = () =>
    new InputError(
      `Give the simulated model its error rates, each from 0 to 1: simulated:0.1, or ` +
        `simulated:${errorKinds.map((kind) => `${kind}=0.1`).join()}`,
    );
  const given = new Map<string | undefined, number>();
  for (const part of text?.split(",") ?? []) {
    const [, kind, rate] = /^\s*(?:(\w+)=)?(\d*\.?\d+)\s*$/.exec(part) ?? [];
    if (!(Number(rate) <= 1) || given.has(kind) || (kind && !errorKinds.includes(kind))) throw refuse();
    given.set(kind, Number(rate));
  }
  return Object.fromEntries(errorKinds.map((kind) => {
    const rate = given.get(kind) ?? given.get(undefined);
    if (rate === undefined) throw refuse();
    return [kind, rate];
  }));
}

export function describeSource(source: AnswerSource): string {
  switch (source.kind) {
    case "none":
      return "no model";
    case "live":
      return `the live model ${source.name} (${source.digest.slice(0, 12)})`;
    case "recording":
      return `a recording of the real model ${source.name} (${source.digest.slice(0, 12)})`;
    case "simulated": {
      const rates = Object.entries(source.errorRates).map(([kind, rate]) => `${kind} ${rate}`).join(", ");
      return `a simulated model and no LLM (error rates: ${rates})`;
    }
  }
}
