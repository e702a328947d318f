import type { Benchmark } from "./benchmark.ts";

/** Each is loaded only when its turn comes. */
export const BENCHMARKS: Readonly<Record<string, () => Promise<{ default: Benchmark }>>> = {
  commands: () => import("./commands.ts"),
  waits: () => import("./waits.ts"),
  "first-motion": () => import("./first_motion.ts"),
  picks: () => import("./picks.ts"),
  cycle: () => import("./cycle.ts"),
  rendering: () => import("./rendering.ts"),
  images: () => import("./images.ts"),
  workers: () => import("./workers.ts"),
  ways: () => import("./ways/table.ts"),
  objects: () => import("./objects.ts"),
  chores: () => import("./chores.ts"),
  experience: () => import("./experience.ts"),
  report: () => import("./report.ts"),
  "arm-planning": () => import("./arm_planning.ts"),
  "stop-latency": () => import("./stop/latency.ts"),
  "stop-ways": () => import("./stop/by_way.ts"),
  soak: () => import("./soak.ts"),
  viewers: () => import("./viewers.ts"),
  "fast-downward": () => import("./fast_downward.ts"),
  "stand-ins": () => import("./stand_ins.ts"),
};
