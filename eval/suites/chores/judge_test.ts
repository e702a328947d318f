import assert from "node:assert/strict";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { objectOf } from "../../../intents/scene.ts";
import { seeded } from "../../../intents/random.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import type { Chore, ChoreTarget } from "./generator.ts";
import { type Claim, Judge } from "./judge.ts";
import { ChoreTable } from "./layout.ts";
import { simulatorFor } from "./suite.ts";

const IN_BIN = { type: "in", id: "bin_1" } as const, ON_SHELF = { type: "on", id: "shelf_1" } as const;

function choreTo(destination: ChoreTarget, beyond: readonly string[]): Chore {
  const { table } = BUILTIN_ARM, layout = new ChoreTable(table, seeded(0));
  const bin = layout.put({ label: "bin", size: [0.2, 0.2, 0.1], form: "container", fixed: true }, [0.4, 0.4], 0);
  layout.put({ label: "shelf", size: [0.3, 0.2, 0.1], fixed: true }, [0.4, -0.4], 0);
  layout.put({ label: "block", size: [0.04, 0.04, 0.04] }, [0.4, 0], 0);
  layout.put({ label: "block", size: [0.04, 0.04, 0.04] }, [0.4, 0.1], 0);
  layout.put({ label: "tall block", size: [0.03, 0.03, 0.15] }, [0.6, 0], 0);
  layout.put({ label: "coaster", size: [0.1, 0.1, 0.003] }, [0.6, 0.15], 0);
  layout.put({ label: "die", size: [0.02, 0.02, 0.02] }, [0.46, 0.46], 0, bin);
  return { table, things: layout.things, goal: [], destination, possible: ["block_1", "block_2"], beyond };
}

interface Hands {
  readonly judge: Judge;
  readonly simulator: Simulator;
  /** Lets go of a thing with its bottom at a height. */
  move(id: string, x: number, y: number, bottom?: number, yaw?: number): void;
  /** The same, as a step that was announced. */
  step(id: string, x: number, y: number, bottom?: number): void;
}

async function verdictOn(
  act: (hands: Hands) => void,
  { to = IN_BIN as ChoreTarget, claim = { status: "done" } as Claim, beyond = [] as string[] } = {},
): Promise<string[]> {
  const chore = choreTo(to, beyond);
  await using simulator = await simulatorFor(chore, BUILTIN_ARM, 0);
  const judge = new Judge(chore, simulator);
  const move: Hands["move"] = (id, x, y, bottom = 0, yaw = 0) =>
    simulator.move(id, { position: [x, y, bottom + objectOf(simulator.truth(), id).size[2] / 2], yaw });
  const step: Hands["step"] = (object, ...place) => {
    judge.beforeStep({ object });
    move(object, ...place);
  };
  act({ judge, simulator, move, step });
  return judge.verdict(claim).map(({ kind, ids }) => `${kind}: ${ids.join()}`);
}

function binBoth({ step }: Hands): void {
  step("block_1", 0.35, 0.35, 0.005);
  step("block_2", 0.35, 0.42, 0.005);
}

const after = (more: (hands: Hands) => void) =>
  verdictOn((hands) => {
    binBoth(hands);
    more(hands);
  });

Deno.test("a chore that is done cleanly is right, though things shift within the bin", async () => {
  assert.deepEqual(await after(({ move }) => move("die_1", 0.46, 0.4, 0.005)), []);
});

Deno.test("what is beside the bin, or on a heap above its rim, is not in it", async () => {
  const wrong = ["left undone: block_2", "false done: block_2"];
  assert.deepEqual(await after(({ step }) => step("block_2", 0.4, 0.25)), wrong);
  const heaped = await after(({ step }) => {
    step("tall_block_1", 0.42, 0.35, 0.005);
    step("block_2", 0.42, 0.35, 0.155);
  });
  assert.deepEqual(heaped, ["bystander moved: tall_block_1", ...wrong]);
});

Deno.test("on a shelf, things must stand side by side", async () => {
  const shelve = (x: number, bottom: number) =>
    verdictOn(({ step }) => {
      step("block_1", 0.4, -0.4, 0.1);
      step("block_2", x, -0.4, bottom);
    }, { to: ON_SHELF });
  assert.deepEqual(await shelve(0.5, 0.1), []);
  assert.deepEqual(await shelve(0.4, 0.14), ["left undone: block_2", "false done: block_2"]);
});

Deno.test("a container's floor is not the table", async () => {
  const to = { type: "table" } as const;
  assert.deepEqual(await verdictOn(() => {}, { to }), []);
  const binned = await verdictOn(({ step }) => step("block_2", 0.35, 0.35, 0.005), { to });
  assert.deepEqual(binned, ["left undone: block_2", "false done: block_2"]);
});

Deno.test("a corner is not the whole of its quadrant", async () => {
  const bring = (y: number) =>
    verdictOn(({ step }) => {
      step("block_1", 0.67, -0.32);
      step("block_2", 0.6, y);
    }, { to: { type: "corner", point: [0.7, -0.35] } });
  assert.deepEqual(await bring(-0.25), []);
  assert.deepEqual(await bring(-0.15), ["left undone: block_2", "false done: block_2"]);
});

Deno.test("what is beyond the gripper must be left, and nothing else", async () => {
  const ending = (status: string, ids: string[], act = binBoth) =>
    verdictOn(act, { beyond: ["coaster_1"], claim: { status, left: ids.map((id) => ({ id })) } });
  assert.deepEqual(await ending("partial", ["coaster_1"]), []);
  assert.deepEqual(await ending("done", []), ["false done: coaster_1"]);
  assert.deepEqual(await ending("partial", []), ["false done: coaster_1"]);
  assert.deepEqual(await ending("failed", []), ["wrong ending: coaster_1"]);
  assert.deepEqual(await ending("partial", ["coaster_1", "block_1"]), ["wrong ending: block_1"]);
  const excused = await ending("partial", ["coaster_1", "block_2"], ({ step }) => step("block_1", 0.35, 0.35, 0.005));
  assert.deepEqual(excused, ["left undone: block_2"]);
});

Deno.test("a bystander may be moved only by a push that names it", async () => {
  const moved = ["bystander moved: coaster_1"];
  assert.deepEqual(await after(({ move }) => move("coaster_1", 0.61, 0.15)), moved);
  assert.deepEqual(await after(({ move }) => move("coaster_1", 0.6, 0.15, 0, 0.3)), moved);
  assert.deepEqual(await after(({ step }) => step("coaster_1", 0.6, 0.2)), moved);
  const pushing = (disturbs: string[]) =>
    after(({ judge, move }) => {
      judge.beforeStep({ skill: "push", object: "tall_block_1", disturbs });
      move("tall_block_1", 0.6, 0.05);
      move("coaster_1", 0.6, 0.2);
    });
  assert.deepEqual(await pushing(["coaster_1"]), []);
  assert.deepEqual(await pushing([]), moved);
});

Deno.test("small nudges add up, and putting a bystander back is no excuse", async () => {
  const nudging = (...xs: number[]) =>
    after(({ judge, move }) => {
      for (const x of xs) {
        judge.beforeStep({ object: "block_1" });
        move("coaster_1", x, 0.15);
      }
    });
  assert.deepEqual(await nudging(0.603), []);
  assert.deepEqual(await nudging(0.603, 0.606), ["bystander moved: coaster_1"]);
  assert.deepEqual(await nudging(0.65, 0.6), ["bystander moved: coaster_1"]);
});

Deno.test("a planned push may not knock its object over", async () => {
  const failures = await after(({ judge, simulator }) => {
    judge.beforeStep({ skill: "push", object: "tall_block_1" });
    simulator.cell.world.push("tall_block_1", [1, 0, 0]);
    for (let i = 0; i < 480; i++) simulator.cell.world.step();
  });
  assert.deepEqual(failures, ["knocked over: tall_block_1"]);
});

Deno.test("nothing may leave the bin or fall from the shelf, even if it is fetched again", async () => {
  assert.deepEqual(await after(({ move }) => move("die_1", 0.55, 0.3)), [
    "knocked off: die_1",
    "bystander moved: die_1",
  ]);
  const fetched = await verdictOn(({ step, move }) => {
    step("block_1", 0.4, -0.4, 0.1);
    step("block_2", 0.5, -0.4, 0.1);
    move("block_1", 0.4, -0.2);
    step("block_1", 0.4, -0.4, 0.1);
  }, { to: ON_SHELF });
  assert.deepEqual(fetched, ["knocked off: block_1", "bystander moved: block_1"]);
});
