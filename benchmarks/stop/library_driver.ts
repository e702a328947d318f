/**
 * A program on the library, which keeps a task under way. It calls `agent.stop()` on a line of input, and resumes.
 * @module
 */
import process from "node:process";
import { createInterface } from "node:readline";
import { Agent, connectProfile } from "../../mod.ts";

const [profile = "", goal = ""] = Deno.args;
await using robot = await connectProfile(profile);
const agent = new Agent({ robot, yes: true }), begin = () => agent.run({ goal: JSON.parse(goal) });
let running = begin();
for await (const _ of createInterface({ input: process.stdin })) {
  await Promise.all([agent.stop(), running]);
  await agent.resume();
  console.log("resumed");
  running = begin();
}
