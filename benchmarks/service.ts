/** What the benchmarks of `afford serve` share. */
import { join } from "node:path";
import { type SimulatorAddress, simulatorProfile } from "../bridge/profile/simulator_profile.ts";

export const TOKENS = { AFFORD_TOKEN: "program", AFFORD_OPERATOR_TOKEN: "operator" };

/** Writes the profile of a simulator in this process, as a lab's own robot, and gives its path. */
export function writeProfile(folder: string, simulator: Pick<SimulatorAddress, "url" | "arm">): string {
  const path = join(folder, "robot.yaml"), profile = simulatorProfile({ url: simulator.url, arm: simulator.arm });
  Deno.writeTextFileSync(path, JSON.stringify({ ...profile, timeouts: { ...profile.timeouts, claim: 0.02 } }));
  return path;
}

export interface Call {
  readonly token?: string;
  readonly body?: object;
  readonly key?: string;
}

export async function call<T>(method: string, url: string, { token = TOKENS.AFFORD_TOKEN, body, key }: Call = {}) {
  const headers = {
    Authorization: `Bearer ${token}`,
    "Content-Type": "application/json",
    ...key && { "Idempotency-Key": key },
  };
  const response = await fetch(url, { method, headers, body: body ? JSON.stringify(body) : null });
  return { status: response.status, value: await response.json() as T };
}
