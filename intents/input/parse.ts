import { z } from "zod";
import { abridged, InputError, quoteAll } from "../errors.ts";
import { LIMITS } from "./limits.ts";
import { loadYaml } from "./yaml.ts";

export type Path = readonly PropertyKey[];

/** A user's YAML, and the means to point at a place in it. */
export interface Source<T = unknown> {
  readonly value: T;
  /** An error that names the file, the line and the key. */
  error(path: Path, message: string): InputError;
}

/** Reads YAML, and so JSON too. `name` is the file or flag that messages call it by. */
export function readYaml(text: string, name: string): Source {
  if (text.length > LIMITS.fileBytes) {
    throw new InputError(`${name}: longer than the limit of ${LIMITS.fileBytes} bytes`);
  }
  // The library takes no lone CR for the end of a line, so a first comment would swallow the file.
  const { document, value, lineAt } = loadYaml(text.replaceAll(/\r\n?/g, "\n"), name);
  const error = (path: Path, message: string): InputError => {
    const nearest = path.map((_, cut) => document.getIn(path.slice(0, path.length - cut), true)).find(Boolean);
    const offset = (nearest as { range?: number[] } | undefined)?.range?.[0];
    const line = offset === undefined ? "" : `:${lineAt(offset)}`;
    return errorAt(name + line, path, message);
  };
  return { value, error };
}

/** A value that a program made, to be read as a user's would be. */
export function sourceOf<T>(value: T, name: string): Source<T> {
  return { value, error: (path, message) => errorAt(name, path, message) };
}

function errorAt(place: string, path: Path, message: string): InputError {
  return new InputError(abridged(`${place}: ${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}`));
}

/** The part of a source under one key, with errors that still point into the whole. */
export function child<T, K extends keyof T>(source: Source<T>, key: K): Source<T[K]>;
export function child(source: Source, key: PropertyKey): Source;
export function child(source: Source, key: PropertyKey): Source {
  return {
    value: (source.value as Record<PropertyKey, unknown> | null | undefined)?.[key],
    error: (path, message) => source.error([key, ...path], message),
  };
}

/** The part under an optional key, if it is there. */
export function childIfAny<T, K extends keyof T>(source: Source<T>, key: K): Source<NonNullable<T[K]>> | undefined {
  const { value, error } = child(source, key);
  return value === undefined || value === null ? undefined : { value, error };
}

/** The items of a list or a tuple. */
export function children<T extends readonly unknown[]>(source: Source<T>): { [K in keyof T]: Source<T[K]> } {
  return source.value.map((_, i) => child(source, i)) as { [K in keyof T]: Source<T[K]> };
}

/** `Array.isArray`, for a list that may be readonly. */
export const isList = (value: unknown): value is readonly unknown[] => Array.isArray(value);

/** Parses a source by a schema, or throws an `InputError` that names the first fault and the valid choices. */
export function parse<T>(schema: z.ZodType<T>, source: Source): T {
  const result = schema.safeParse(source.value, { error: explain });
  if (result.success) return result.data;
  const { path, message } = mostTelling(result.error.issues);
  throw source.error(path, message);
}

export function describeValue(value: unknown): string {
  if (typeof value !== "object" || value === null) {
    return (typeof value === "string" ? JSON.stringify(value) : String(value)).slice(0, 60);
  }
  return Array.isArray(value) ? "a list" : "a mapping";
}

const KEYS_SHOWN = 5;

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodObject) {
    const more = issue.keys.length > KEYS_SHOWN ? ` and ${issue.keys.length - KEYS_SHOWN} more` : "";
    const valid = Object.keys(issue.inst.shape).join(", ");
    return `unknown key ${quoteAll(issue.keys.slice(0, KEYS_SHOWN))}${more}. Valid keys: ${valid}`;
  }
  if (issue.code !== "invalid_type") return undefined;
  const expected = issue.expected === "array" || issue.expected === "tuple" ? "list" : issue.expected;
  return issue.input === undefined
    ? `missing; expected ${expected}`
    : `expected ${expected}, found ${describeValue(issue.input)}`;
}

/** A misspelt key also shows as a missing one; and of a union's branches, the one that got furthest was meant. */
function mostTelling(issues: readonly z.core.$ZodIssue[]): { path: Path; message: string } {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]!;
  if (issue.code !== "invalid_union" || issue.errors.length === 0) return issue;
  const rightType = issue.errors.filter((branch) => !branch.some((i) => i.code === "invalid_type" && !i.path.length));
  const branches = rightType.length > 0 ? rightType : issue.errors;
  const inner = mostTelling(branches.toSorted((a, b) => a.length - b.length)[0]!);
  return { path: [...issue.path, ...inner.path], message: inner.message };
}
