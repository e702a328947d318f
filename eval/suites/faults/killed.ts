import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Profile } from "../../../bridge/profile/profile.ts";
import type { FaultGoal } from "./judge.ts";

const CLI = fileURLToPath(import.meta.resolve("../../../launch/cli.ts"));

/** Runs `afford run` as a process of its own, and sends it SIGKILL when `moment` comes. Gives whether it did. */
export async function runUntilKilled(
  { identity: _, ...profile }: Profile,
  goal: readonly FaultGoal[],
  moment: Promise<void>,
  signal: AbortSignal,
): Promise<{ readonly killed: boolean; readonly done: boolean }> {
  const home = await Deno.makeTempDir();
  try {
    await Deno.writeTextFile(`${home}/robot.yaml`, JSON.stringify(profile));
    const flags = ["--robot", `${home}/robot.yaml`, "--goal", JSON.stringify(goal), "--model", "none", "--yes"];
    const due = new AbortController();
    const child = spawn(Deno.execPath(), ["run", "--allow-all", CLI, "run", ...flags], {
      env: { ...Deno.env.toObject(), AFFORD_HOME: home },
      stdio: "ignore",
      signal: AbortSignal.any([due.signal, signal]),
      killSignal: "SIGKILL",
    });
    moment.then(() => due.abort());
    // The abort is also reported as an error.
    child.on("error", () => {});
    await new Promise((resolve) => child.on("close", resolve));
    return { killed: child.signalCode === "SIGKILL", done: child.exitCode === 0 };
  } finally {
    await Deno.remove(home, { recursive: true });
  }
}
