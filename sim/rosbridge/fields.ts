import { z } from "zod";

/** Fields of the real messages that the simulator accepts and has no use for. */
const UNUSED = new Set(["multi_dof_trajectory", "component_path_tolerance", "component_goal_tolerance"]);

/** Reads a message as rosbridge does: a missing field takes its default, and an unknown or mistyped one throws. */
export function readFields<T>(schema: z.ZodType<T>, type: string, fields: unknown): T {
  const result = schema.safeParse(fields ?? {});
  if (!result.success) throw new TypeError(`${type} message is malformed: ${z.prettifyError(result.error)}`);
  const unknown = unknownField(fields, result.data);
  if (unknown !== undefined) throw new TypeError(`Message type ${type} does not have a field ${unknown}`);
  return result.data;
}

function unknownField(given: unknown, known: unknown): string | undefined {
  if (!isObject(given) || !isObject(known)) return undefined;
  if (Array.isArray(given) && !isObject(given[0])) return undefined;
  for (const key of Object.keys(given)) {
    if (UNUSED.has(key)) continue;
    if (!Object.hasOwn(known, key)) return key;
    const inner = unknownField(given[key], known[key]);
    if (inner !== undefined) return `${key}.${inner}`;
  }
  return undefined;
}

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** ROS 2 takes "std_msgs/String" for "std_msgs/msg/String". */
export function fullType(type: string, kind: "msg" | "srv" | "action"): string {
  const [first, ...rest] = type.split("/").filter(Boolean);
  return rest.length === 1 ? `${first}/${kind}/${rest[0]}` : type;
}

/** The bridge's node lives in the root namespace, so a relative name is resolved against that. */
export const fullName = (name: string): string => name.startsWith("/") ? name : `/${name}`;
