import type { Id, Scene, SceneObject } from "../../../intents/scene.ts";
import { DEAD } from "../../../sim/monitor/exemptions.ts";
import type { Body } from "../../../sim/physics/body.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import { type FaultGoal, holds } from "./judge.ts";

/** An object just before a person or a fault acted on it. */
interface Before {
  readonly object: SceneObject;
  readonly body: Body;
  /** When a frame had last shown it, and when one had last been published. */
  readonly lastSeen: number;
  readonly lastFrame: number;
  /** This run had handled it or seen it, and so did not have its place from memory alone. */
  readonly wasKnown: boolean;
}

/** Follows what others do to the table during one run, in order to judge its `done`. */
export class DisturbanceLog implements Disposable {
  readonly #before = new Map<Id, Before>();
  readonly #handled = new Set<Id>();
  readonly #began: number;
  readonly #unwatch: () => void;

  constructor(private readonly simulator: Simulator) {
    this.#began = simulator.time;
    simulator.cell.world.disturbanceWatchers.add(this.#note);
    this.#unwatch = simulator.watch(() => {
      if (simulator.held === undefined) return;
      this.#handled.add(simulator.held);
      this.#before.delete(simulator.held);
    });
  }

  /** Whether a goal holds, or would but for changes during this run that no camera could have shown. */
  bearsOut(goal: readonly FaultGoal[]): boolean {
    const truth = this.simulator.truth(), unseen = [...this.#before.values()].filter((it) => this.#wasUnseen(it));
    const others = truth.objects.filter(({ id }) => !unseen.some(({ object }) => object.id === id));
    const undone: Scene = { ...truth, objects: [...others, ...unseen.map(({ object }) => object)] };
    return holds(goal, truth) || holds(goal, undone);
  }

  [Symbol.dispose](): void {
    this.simulator.cell.world.disturbanceWatchers.delete(this.#note);
    this.#unwatch();
  }

  readonly #note = (id: Id): void => {
    const { world, camera: { shown } } = this.simulator.cell, body = world.bodyOf(id);
    if (!body || this.#before.has(id)) return;
    const object = this.simulator.truth().objects.find((it) => it.id === id)!, lastSeen = shown.lastSeen(id);
    const wasKnown = this.#handled.has(id) || lastSeen >= this.#began;
    this.#before.set(id, { object, body, lastSeen, lastFrame: shown.lastFrame, wasKnown });
  };

  #wasUnseen({ body, lastSeen, lastFrame, wasKnown }: Before): boolean {
    const { world, camera } = this.simulator.cell, { id } = body.object;
    if (camera.shown.lastFrame === lastFrame) return world.time - lastFrame <= DEAD;
    const restored = [...world.bodies.filter(({ object }) => object.id !== id), body];
    const isMissed = camera.inSight(restored).some(({ object }) => object.id === id);
    return wasKnown && !isMissed && camera.shown.lastSeen(id) === lastSeen;
  }
}
