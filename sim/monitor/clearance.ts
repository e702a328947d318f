import { planarDistance, type Vec3 } from "../../intents/geometry.ts";
import type { Id } from "../../intents/scene.ts";
import type { Cell } from "../cell.ts";
import { STEP } from "../physics/model.ts";

/** Gaps wider than this are not measured, in metres. */
const FAR = 0.05;
/** Gaps are measured once in this many steps. */
const STRIDE = 2;
/** A tool that is faster than this across the table is moving sideways, in m/s. */
const SIDEWAYS = 0.05;

/** Measures the least true gaps of one episode between MuJoCo's own shapes, in metres. Call it after each step. */
export class ClearanceMonitor {
  /** From the arm or its load to any other object, while the tool moves sideways. */
  inTransit = FAR;
  #toBystanders = FAR;
  /** From the arm to each object, since the last grasp. Which of them it is reaching for shows only at the next. */
  readonly #sinceGrasp = new Map<Id, number>();
  #lastHeld: Id | undefined;
  #tool: Vec3 | undefined;
  #steps = 0;

  constructor(private readonly cell: Cell) {}

  /** From the arm to any object but those that it has just let go of, holds or is about to grasp. */
  get toBystanders(): number {
    return Math.min(this.#toBystanders, ...this.#sinceGrasp.values());
  }

  readonly afterStep = (): void => {
    const { world, arm } = this.cell, { held } = world;
    if (held !== undefined && held !== this.#lastHeld) {
      this.#sinceGrasp.delete(held);
      [this.#toBystanders, this.#lastHeld] = [this.toBystanders, held];
      this.#sinceGrasp.clear();
    }
    if (this.#steps++ % STRIDE !== 0) return;
    const [before, tool] = [this.#tool, this.#tool = world.tool.position];
    if (!arm.busy) return;
    const isSideways = before !== undefined && planarDistance(before, tool) > SIDEWAYS * STRIDE * STEP;
    const { arm: own, objects } = world.geoms, load = held === undefined ? [] : objects.get(held)!;
    for (const [id, geoms] of objects) {
      if (id === held) continue;
      const gap = this.#gapBetween(own, geoms);
      if (id !== this.#lastHeld) this.#sinceGrasp.set(id, Math.min(gap, this.#sinceGrasp.get(id) ?? FAR));
      if (isSideways) this.inTransit = Math.min(this.inTransit, gap, this.#gapBetween(load, geoms));
    }
  };

  #gapBetween(some: readonly number[], others: readonly number[]): number {
    const { mujoco, model, data } = this.cell.world.engine;
    const centres: Float64Array = data.geom_xpos, radii: Float64Array = model.geom_rbound;
    const isNear = (a: number, b: number) =>
      Math.hypot(...[0, 1, 2].map((k) => centres[3 * a + k]! - centres[3 * b + k]!)) < radii[a]! + radii[b]! + FAR;
    const pairs = some.flatMap((a) => others.filter((b) => isNear(a, b)).map((b) => [a, b] as const));
    return Math.min(FAR, ...pairs.map(([a, b]) => mujoco.mj_geomDistance(model, data, a, b, FAR, null)));
  }
}
