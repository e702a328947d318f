import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { completion, fakeServer } from "../../agent/models/openai/test_server.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { say } from "../../system/terminal.ts";
import type { TableCell } from "../../telemetry/pages/sections.ts";
import { type Findings, type Setup, timed, under } from "../benchmark.ts";
import { writeProfile } from "../service.ts";
import { sceneFlags } from "../tasks.ts";
import { chore, look, push } from "./household.ts";
import { lab } from "./lab.ts";
import type { Request } from "./request.ts";
import { replyIn, type Way, WAYS_IN } from "./ways_in.ts";

/** For each feature, the small request and then the large one. */
const requestsOf = (seed: number): Record<string, Record<string, Request>> => ({
  "depth camera": { "640x480": look([640, 480], seed), "1920x1080": look([1920, 1080], seed) },
  "chore": { "7 things": chore(7, seed), "70 things": chore(70, seed) },
  "push": { "7 things": push(7, seed), "70 things": push(70, seed) },
  "skills, written": { "3 on 10 objects": lab(3, 10, true, seed), "30 on 100": lab(30, 100, true, seed) },
  "skills, asked": { "3 on 10 objects": lab(3, 10, false, seed), "30 on 100": lab(30, 100, false, seed) },
});

function standIn(answer: (question: string) => string) {
  return fakeServer(({ messages, max_tokens }) => {
    const word = max_tokens === 1 ? answer(String(messages.at(-1)!.content)) : "yes";
    return completion(word, { [word]: 0.99, [word === "no" ? "yes" : "no"]: 0.01 });
  });
}

/** In a home of its own, so that no answer is stored. The seconds are NaN if the reply is wrong. */
async function measure(way: Way, request: Request, setup: Setup): Promise<{ seconds: number; questions?: number }> {
  await using opened = new AsyncDisposableStack();
  const folder = mkdtempSync(join(setup.scratch, "home-"));
  const model = "answer" in request ? opened.use(standIn(request.answer)) : undefined;
  const flags = ["--model", model ? "openai:tiny" : "none"];
  if ("simulator" in request) {
    flags.push("--robot", writeProfile(folder, opened.use(await startSimulator(request.simulator))));
  } else {
    const skills = join(folder, "skills.yaml");
    Deno.writeTextFileSync(skills, JSON.stringify(request.skills ?? {}));
    flags.push(...sceneFlags(request.scene, setup), "--skills", skills);
  }
  const site = { folder, opened, ...model && { env: { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "none" } } };
  const { value, wall } = await timed(await way(site, flags, "scene" in request ? request.scene.goal : undefined));
  const reply = replyIn(value), isRight = request.isRight(reply);
  if (!isRight) say(`  A wrong reply: ${reply.join("; ") || JSON.stringify(value)?.slice(0, 500)}`, "yellow");
  return { seconds: isRight ? wall : NaN, ...model && { questions: model.bodies.length } };
}

export default async function ways(setup: Setup): Promise<Findings> {
  const rows: TableCell[][] = [], times: number[] = [], ways = Object.values(WAYS_IN);
  for (const [feature, sizes] of Object.entries(requestsOf(setup.seed))) {
    say(`  ${feature}`, "dim");
    // It fills Deno's caches.
    for (const way of ways) await measure(way, Object.values(sizes)[0]!, setup);
    for (const [size, request] of Object.entries(sizes)) {
      const cells = await Array.fromAsync(ways, (way) => measure(way, request, setup));
      times.push(...cells.map(({ seconds }) => seconds));
      rows.push([feature, size, ...cells.map(({ seconds }) => seconds), cells[0]!.questions]);
    }
  }
  return {
    title: "Seconds from a request to a plan or a look, by each way in",
    note: "One run each. The command line is a whole process. The others take the first request after their start, " +
      "and have decoded the camera's last frame by then. The model is a stand-in that answers truly and at once.",
    table: { columns: ["feature", "size", ...Object.keys(WAYS_IN), "model calls"], rows },
    targets: [under(1, "wrong replies by any way in", times.filter(Number.isNaN).length)],
  };
}
