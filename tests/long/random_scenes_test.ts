import { assertRandomScenesReached } from "../random_scenes.ts";

Deno.test("random scenes of 3 to 7 blocks reach their goals, placed within 3 mm and touching nothing else", () =>
  assertRandomScenesReached(Number(Deno.env.get("SCENES") ?? 15)));
