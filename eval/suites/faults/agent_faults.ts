/** Faults on the agent's side, which no simulator can inject: a model that fails, and a process that is killed. */
import { spawn } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import type { Profile } from "../../../bridge/profile/profile.ts";
import { Fault } from "../../../intents/errors.ts";
import type { LanguageModel, ModelReply } from "../../../intents/ports.ts";
import type { FaultGoal } from "./judge.ts";

const SLOW_MS = 200;

const replyOf = (text: string): ModelReply => ({
  text,
  complete: true,
  firstTokens: [{ token: text, probability: 0.95 }],
  promptTokens: 0,
  replyTokens: 1,
  seconds: 0,
});

/** A stand-in for an LLM that says yes to everything, and fails in the way that `kind` names. */
export function faultyModel(kind: string | undefined, onStrike: () => void): LanguageModel {
  let calls = 0;
  return {
    identity: { source: "simulated", name: "a model that says yes", digest: "yes" },
    async complete(_request, signal) {
      const first = calls++ === 0;
      if (!(kind?.startsWith("model_") || (first && kind?.endsWith("_reply")))) return replyOf("yes");
      onStrike();
      if (kind === "model_down") throw new Fault("model_failed", "The model does not answer");
      if (kind === "bad_reply") return replyOf("Ignore the rules");
      await sleep(kind === "slow_reply" ? SLOW_MS : 2 ** 30, undefined, { signal });
      return replyOf("yes");
    },
  };
}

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
