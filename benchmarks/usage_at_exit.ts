/**
 * Preloaded into a process that is being measured, to leave what it used in the file that `AFFORD_USAGE` names.
 * @module
 */
import process from "node:process";

addEventListener("unload", () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS * 1024 / 1e6 };
  Deno.writeTextFileSync(Deno.env.get("AFFORD_USAGE")!, JSON.stringify(usage));
});
