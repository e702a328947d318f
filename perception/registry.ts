/** Joins the sources into the schema of `perception`, and picks the one that a profile names. */
import { z } from "zod";
import { commonSettings, type PerceptionProfile } from "./settings.ts";
import type { ChosenSource } from "./source.ts";
import * as registered from "./sources/mod.ts";

const SOURCES = Object.values(registered);

const NO_PROMISES = { steadyIds: false, measuredForms: false, silentWhenEmpty: false, noOutliers: false };

const namedIn = (settings: Record<string, unknown>) => SOURCES.filter(({ key }) => settings[key] !== undefined);

const ownKeys = SOURCES.flatMap(({ key, settings }) =>
  Object.entries({ ...settings, [key]: z.optional(settings[key]!) })
);

/** The keys of all sources stand side by side. Each source alone knows the types of its own. */
export const perceptionSchema = z.strictObject({ ...Object.fromEntries(ownKeys) as object, ...commonSettings.shape })
  .superRefine((settings, context) => {
    const [first, second] = namedIn(settings);
    if (first && second) context.addIssue(`give either ${first.key} or ${second.key}, not both`);
  })
  .refine(({ ids, steady_ids }) => steady_ids || Object.keys(ids).length === 0, {
    path: ["ids"],
    error: "needs steady_ids: true, since an id may otherwise pass to another object. Use `labels` instead",
  });

export function sourceOf({ perception }: Pick<PerceptionProfile, "perception">): ChosenSource {
  const source = namedIn(perception)[0] ?? registered.detections;
  const { promises, ...configured } = source.configure(perception), promised = { ...NO_PROMISES, ...promises };
  const steadyIds = promised.steadyIds || perception.steady_ids;
  const isExact = promised.noOutliers || perception.sees_everything;
  return { key: source.key, noun: "object", listed: [], ...configured, ...promised, steadyIds, isExact };
}
