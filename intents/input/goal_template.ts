/** The goal of a skill's action, with placeholders such as "{source.id}". Filling them in only ever copies data. */
import { quoteAll } from "../errors.ts";
import type { SceneObject } from "../scene.ts";
import type { Path } from "./parse.ts";

export type GoalTemplate = Readonly<Record<string, unknown>>;

/** Braces around anything else, as in a text that holds JSON, are no placeholder. */
export const PLACEHOLDER = /\{(\p{L}[\p{L}\p{N}_.-]*)\}/gu;

type Argument = Pick<SceneObject, "id" | "label" | "pose" | "size">;

/** What a placeholder can give of an object, in the shapes of geometry_msgs. A stamp of zero means "the latest" to TF. */
export function fieldsOf({ id, label, pose: { position: [x, y, z], yaw }, size }: Argument, frame: string) {
  const position = { x, y, z }, orientation = { x: 0, y: 0, z: Math.sin(yaw / 2), w: Math.cos(yaw / 2) };
  const pose = { position, orientation }, header = { frame_id: frame };
  return {
    id,
    label,
    frame,
    pose,
    pose_stamped: { header, pose },
    position,
    position_stamped: { header, point: position },
    top: { x, y, z: z + size[2] / 2 },
    orientation,
    yaw,
    size: { x: size[0], y: size[1], z: size[2] },
  };
}

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const valueAt = (root: unknown, path: Path): unknown =>
  path.reduce<unknown>(
    (it, key) => it instanceof Object && Object.hasOwn(it, key) ? Reflect.get(it, key) : undefined,
    root,
  );

/** "source.pose.position" is the parameter "source" and a path into its fields. A parameter alone means its id. */
export function partsOf(placeholder: string): [parameter: string, path: string[]] {
  const [parameter, ...path] = placeholder.split(".");
  return [parameter!, path.length > 0 ? path : ["id"]];
}

/** The placeholder that is all of a text, if one is. It then gives its value whole, and not as text. */
export function solePlaceholderOf(text: string): string | undefined {
  const [first] = text.matchAll(PLACEHOLDER);
  return first?.[0] === text ? first[1] : undefined;
}

/** Each value that is no list or mapping, with its place. */
export function leavesOf(value: unknown, path: Path = []): [Path, unknown][] {
  if (Array.isArray(value)) return value.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (isMapping(value)) return Object.entries(value).flatMap(([key, item]) => leavesOf(item, [...path, key]));
  return [[path, value]];
}

/** The goal for some objects, by parameter. What is filled in is never read for placeholders again. */
export function fillGoal(template: GoalTemplate, objectFor: (parameter: string) => Argument, frame: string) {
  const valueOf = (placeholder: string) => {
    const [parameter, path] = partsOf(placeholder);
    return valueAt(fieldsOf(objectFor(parameter), frame), path);
  };
  const fill = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(fill);
    if (isMapping(value)) return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item)]));
    if (typeof value !== "string") return value;
    const sole = solePlaceholderOf(value);
    return sole ? valueOf(sole) : value.replaceAll(PLACEHOLDER, (_, placeholder) => String(valueOf(placeholder)));
  };
  return fill(template) as Record<string, unknown>;
}

/** An object that stands for any, where only the shape of a goal matters. */
export const ANY_OBJECT: Argument = {
  id: "",
  label: "",
  pose: { position: [0.5, 0.5, 0.5], yaw: 0.5 },
  size: [0.5, 0.5, 0.5],
};

export function* faultsOfGoal(template: GoalTemplate, parameters: readonly string[]): Generator<[Path, string]> {
  const fields = fieldsOf(ANY_OBJECT, "");
  for (const [place, leaf] of leavesOf(template)) {
    if (leaf === null) yield [place, 'it has no value. A placeholder goes in quotes, as in from: "{source.id}"'];
    if (typeof leaf !== "string") continue;
    const unclosed = parameters.find((name) =>
      leaf.replaceAll(PLACEHOLDER, "").match(/\{[^\s"'{}.]+/g)?.includes(`{${name}`)
    );
    if (unclosed) yield [place, `the placeholder that begins with {${unclosed} does not end with a closing brace`];
    for (const [written, placeholder] of leaf.matchAll(PLACEHOLDER)) {
      const [parameter, path] = partsOf(placeholder!), value = valueAt(fields, path);
      if (!parameters.includes(parameter)) {
        yield [place, `${written} names no argument. The braces in \`does\` name: ${quoteAll(parameters) || "none"}`];
      } else if (value === undefined) {
        yield [place, `${written} is unknown. An argument has: ${Object.keys(fields).join(", ")}`];
      } else if (isMapping(value) && written !== leaf) {
        yield [place, `${written} is a message, and cannot be a part of a text`];
      }
    }
  }
}
