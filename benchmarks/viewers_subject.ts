/**
 * The process that viewers.ts measures: it moves a block between two others, one goal at a time, as a
 * conversation would. It begins when its standard input ends, and prints its measurements as JSON.
 */
import { readYaml } from "../intents/input/parse.ts";
import type { TaskFlags } from "../launch/flags.ts";
import { openSession } from "../launch/task/session.ts";
import { StopSignals } from "../system/signals.ts";
import { type Cost, timed } from "./benchmark.ts";

export interface SubjectJob {
  readonly picks: number;
  readonly flags: Pick<TaskFlags, "speed" | "foxglove" | "record">;
  /** How many picks lie between two measurements of memory. Default: it is not measured. */
  readonly sampleEvery?: number;
}

export interface Measurements extends Cost {
  /** In megabytes, after a garbage collection. `live` is the heap and the buffers that it holds. */
  readonly memory: readonly { readonly picks: number; readonly live: number; readonly resident: number }[];
}

/** There with the V8 flag --expose-gc. */
declare function gc(): void;

const SCENE = `
objects:
  - { id: left, label: red block, at: [0.5, 0.15] }
  - { id: right, label: blue block, at: [0.5, -0.15] }
  - { id: rider, label: green block, rests_on: left }
`;

const { picks, flags, sampleEvery }: SubjectJob = JSON.parse(Deno.args[0]!);
using stops = new StopSignals();
await using session = await openSession({
  flags: { ...flags, model: "none", yes: true, seed: 0 },
  sceneFile: readYaml(SCENE, "the benchmark's scene"),
  moves: true,
  interactive: false,
  stops,
});
await new Response(Deno.stdin.readable).bytes();

const memory: Measurements["memory"][number][] = [];
const { wall, cpu } = await timed(async () => {
  for (let done = 1; done <= picks; done++) {
    const goal = { stack: [done % 2 ? "right" : "left", "rider"] };
    const { status, reason } = await session.agent.run({ goal });
    if (status !== "done") throw new Error(`Pick ${done} ended as ${status}: ${reason}`);
    if (sampleEvery && done % sampleEvery === 0) {
      gc();
      const { heapUsed, external, rss } = Deno.memoryUsage();
      memory.push({ picks: done, live: (heapUsed + external) / 1e6, resident: rss / 1e6 });
    }
  }
});
console.log(JSON.stringify({ wall, cpu, memory } satisfies Measurements));
