import { z } from "zod";
import { isMapping } from "../../intents/input/goal_template.ts";
import { describeValue } from "../../intents/input/parse.ts";

const names = z.array(z.string());

/** rosapi's description of a message, and then of the messages in it. An array length of -1 is no array, and 0 is any. */
export const typedefsSchema = z.object({
  typedefs: z.array(
    z.object({ type: z.string(), fieldnames: names, fieldtypes: names, fieldarraylen: z.array(z.int()) }),
  ).min(1),
}).transform(({ typedefs }) => typedefs);

type Typedefs = z.infer<typeof typedefsSchema>;

const PRIMITIVES: readonly (readonly [RegExp, (value: unknown) => boolean])[] = [
  [/^w?string/, (value) => typeof value === "string"],
  [/^bool(ean)?$/, (value) => typeof value === "boolean"],
  [/^(float(32|64)?|double)$/, (value) => typeof value === "number"],
  [/^(u?int\d+|byte|octet)$/, Number.isInteger],
];

const plain = (type: string): string => type.replace("/msg/", "/");

/** A sentence on the first field of a goal that rosbridge would refuse. Fields that are left out take their defaults. */
export function misfitIn(goal: unknown, typedefs: Typedefs): string | undefined {
  const inField = (value: unknown, type: string, length: number, place: string): string | undefined => {
    const declared = length < 0 ? type : `${type}[${length || ""}]`;
    const misfit = `${place} is ${describeValue(value)}, but the action has ${declared} there.`;
    if (length >= 0) {
      // Bytes may also be given in base64.
      if (!Array.isArray(value)) return type === "uint8" && typeof value === "string" ? undefined : misfit;
      if (length > 0 && value.length !== length) return misfit;
      return value.map((item, index) => inField(item, type, -1, `${place}[${index}]`)).find(Boolean);
    }
    const typedef = typedefs.find((it) => plain(it.type) === plain(type));
    if (!typedef) return PRIMITIVES.find(([name]) => name.test(type))?.[1](value) === false ? misfit : undefined;
    if (!isMapping(value)) return misfit;
    const { fieldnames, fieldtypes, fieldarraylen } = typedef;
    return Object.entries(value).map(([key, item]) => {
      const index = fieldnames.indexOf(key);
      if (index >= 0) return inField(item, fieldtypes[index] ?? "", fieldarraylen[index] ?? -1, `${place}.${key}`);
      return `${place}.${key} is no field of ${type}, which has: ${fieldnames.join(", ") || "none"}.`;
    }).find(Boolean);
  };
  return inField(goal, typedefs[0]!.type, -1, "goal");
}
