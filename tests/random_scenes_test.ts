import { assertRandomScenesReached } from "./random_scenes.ts";

Deno.test("a random scene of each task reaches its goal, placed within 3 mm and touching nothing else", () =>
  assertRandomScenesReached(3));
