import { rounded } from "../../../intents/units.ts";

/** A part of a profile, with the keys in it that are still guesses. */
export interface ProfileSection {
  readonly lines: readonly string[];
  readonly unmeasured?: readonly string[];
}

/** As YAML on one line. */
export function yaml(value: unknown): string {
  if (typeof value === "number") return String(rounded(value));
  if (Array.isArray(value)) return `[${value.map(yaml).join(", ")}]`;
  const isPlain = typeof value === "string" && /^[a-z_/][\w/.-]*$/i.test(value) && !/^(true|false|null)$/i.test(value);
  return isPlain ? value : JSON.stringify(value);
}

export const alternatives = (others: readonly string[]): string =>
  others.length > 0 ? ` # also found: ${others.join(", ")}` : "";
