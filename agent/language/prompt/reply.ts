import { z } from "zod";

/** Objects or a place, in the few forms that description.ts reads. */
const description = z.string().min(1);

export const RELATIONS = [
  "in",
  "on",
  "to",
  "under",
  "across",
  "out of",
  "next to",
  "away from",
  "between",
  "around",
] as const;

const direction = z.enum([
  "left",
  "right",
  "top",
  "bottom",
  "front",
  "behind",
  "forward",
  "backward",
  "top left",
  "top right",
  "bottom left",
  "bottom right",
]);

const per = z.enum(["color", "size", "kind"]).optional();
const at = description.optional();

/** Ollama holds a reply to the order of a schema's keys, so a field that the model came to late would be lost. */
function inOrders<Shape extends z.ZodRawShape>(shape: Shape, ...orders: (keyof Shape)[][]) {
  const reordered = orders.map((keys) => z.object(Object.fromEntries(keys.map((key) => [key, shape[key]]))));
  return z.union([z.object(shape), ...reordered]) as unknown as z.ZodType<z.infer<z.ZodObject<Shape>>>;
}

const shift = inOrders(
  { move: description, direction, by: z.string().optional(), of: description.optional() },
  ["move", "direction", "of", "by"],
);

const stack = inOrders(
  {
    stack: description,
    per,
    order: z.enum(["bottom to top", "top to bottom", "biggest at bottom", "smallest at bottom", "alternating"])
      .optional(),
    bottom: description.optional(),
    top: description.optional(),
    at,
  },
  ["stack", "per", "at", "top", "bottom", "order"],
  ["stack", "at", "order", "per", "top", "bottom"],
);

const arrange = inOrders({
  arrange: description,
  shape: z.enum([
    "line",
    "horizontal line",
    "vertical line",
    "diagonal line",
    "circle",
    "triangle",
    "square",
    "pyramid",
    "other",
  ]),
  order: z.enum([
    "left to right",
    "right to left",
    "top to bottom",
    "bottom to top",
    "smallest first",
    "biggest first",
    "alternating",
  ]).optional(),
  at,
}, ["arrange", "shape", "at", "order"]);

const group = z.object({ group: description, per, at });
const separate = z.object({ separate: description, from: description });
const swap = z.object({ swap: description, with: description });

/** One object schema for each key, so that a step has exactly one of them. */
function oneOf<Key extends string, First extends string = never>(keys: readonly Key[], first?: First) {
  type Step = Key extends string ? Record<First | Key, string> : never;
  const shapes = keys.map((key) => z.object({ ...first && { [first]: description }, [key]: description }));
  return z.union(shapes) as unknown as z.ZodType<Step>;
}

const put = oneOf(RELATIONS, "move");
const question = oneOf(["count", "exists", "which", "where", "color of"]);
const store = z.object({ store: description, in: description });
const action = z.union([put, shift, stack, arrange, group, separate, swap, store, oneOf(["clear", "tidy"])])
  .meta({ id: "action" });
const condition = z.object({ if: description, then: action, else: action.optional() });

/**
 * What the model may say. Each field is named for its role and they come in the order of an English sentence, because a
 * small model copies well and reorders badly.
 */
export const replySchema = z.array(z.union([
  action,
  question,
  condition,
  oneOf(["leave", "undo", "recap", "cannot", "unclear", "remark"]),
  z.literal("then"),
])).min(1);

/** For a second try, after the model has taken a way out that it does not stand by. */
export const actionsSchema = z.array(action).min(1);

export type Reply = z.infer<typeof replySchema>;
export type Relation = typeof RELATIONS[number];
export type PutStep = z.infer<typeof put>;
export type ShiftStep = z.infer<typeof shift>;
export type StackStep = z.infer<typeof stack>;
export type ArrangeStep = z.infer<typeof arrange>;
export type GroupStep = z.infer<typeof group>;
export type SeparateStep = z.infer<typeof separate>;
export type StoreStep = z.infer<typeof store>;
export type SwapStep = z.infer<typeof swap>;
export type Query = z.infer<typeof question>;

/** A step that moves something. */
export type Action = z.infer<typeof action>;
