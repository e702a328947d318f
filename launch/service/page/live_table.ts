import type { AgentEvent } from "../../../agent/events.ts";
import type { Step } from "../../../agent/planner.ts";
import type { Arm } from "../../../arm/arm.ts";
import { boundsOf } from "../../../arm/collision/convex.ts";
import { apply, invert } from "../../../arm/kinematics/transform.ts";
import type { JointValues } from "../../../arm/spec.ts";
import type { Telemetry } from "../../../bridge/robot.ts";
import type { Vec3 } from "../../../intents/geometry.ts";
import { heldObject, objectOf, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { sceneMessageOf } from "../../../telemetry/foxglove/messages.ts";
import { toolPoseAt } from "../../../telemetry/markers/arm.ts";
import { html } from "../../../telemetry/pages/html.ts";
import { drawObject, drawScene, turnedObject } from "../../../telemetry/report/table_picture.ts";
import type { Session } from "../../task/session.ts";
import { drawArm, VIEW_TURN } from "./arm_picture.ts";

/** The table in SVG, the arm in SVG (apart, since it changes far more often), or the list of objects in words. */
export interface Layer {
  readonly type: "table" | "arm" | "objects";
  readonly data: string;
}

const FRAME_MS = 40;

/** Draws the table and the arm as they change, for as long as somebody watches. */
export class LiveTable implements Disposable {
  readonly #watchers = new Set<(layer: Layer) => void>();
  readonly #stale = new Set<Layer["type"]>();
  readonly #drawn = new Map<Layer["type"], string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #arm: Arm | undefined;
  /** The picture holds the arm at home, and keeps its scale while the arm moves. */
  #room: Vec3[] = [];
  #joints: JointValues | undefined;
  #scene: Scene | undefined;
  /** With its place in the tool's frame. */
  #held: { object: SceneObject; offset: Vec3 } | undefined;
  #ahead: readonly Step[] = [];
  wasWatched = false;

  get isWatched(): boolean {
    return this.#watchers.size > 0;
  }

  attach({ arm, identity }: Session["robot"]): void {
    this.#arm = arm;
    this.#room = arm.partsAt({ joints: arm.spec.home, width: 0 }).flatMap((part) => Object.values(boundsOf(part)));
    // A simulator in lock step says nothing until it moves, and it starts at home. Hardware is drawn only as measured.
    if (!identity.hardware) this.#joints ??= Object.fromEntries(arm.jointNames.map((it, i) => [it, arm.spec.home[i]!]));
  }

  watch(watcher: (layer: Layer) => void): Disposable {
    this.#watchers.add(watcher);
    this.wasWatched = true;
    this.#drawn.clear();
    this.#redraw("table", "arm", "objects");
    return { [Symbol.dispose]: () => this.#watchers.delete(watcher) };
  }

  follow(telemetry: Telemetry): void {
    if (telemetry.kind === "scene") this.#see(telemetry.scene);
    if (telemetry.kind !== "joints") return;
    this.#joints = telemetry.values;
    this.#redraw("arm");
  }

  show(event: AgentEvent): void {
    if (event.type === "observed") return this.#see(event.scene);
    if (event.type === "planned") this.#ahead = event.plan.steps;
    else if (event.type === "moving") this.#ahead = [event.step];
    else if (event.type === "moved" || event.type === "ended") this.#ahead = [];
    else return;
    this.#redraw("table");
  }

  [Symbol.dispose](): void {
    this.#watchers.clear();
    clearTimeout(this.#timer);
  }

  #see(scene: Scene): void {
    const object = heldObject(scene), tool = this.#tool;
    this.#scene = scene;
    this.#held = object && tool && { object, offset: apply(invert(tool), object.pose.position) };
    this.#redraw("table", "arm", "objects");
  }

  get #tool() {
    return this.#arm && this.#joints && toolPoseAt(this.#arm, this.#joints);
  }

  #redraw(...layers: Layer["type"][]): void {
    if (!this.isWatched) return;
    layers.forEach((layer) => this.#stale.add(layer));
    this.#timer ??= setTimeout(() => this.#draw(), FRAME_MS);
  }

  #draw(): void {
    this.#timer = undefined;
    for (const type of this.#stale) {
      const data = type === "table" ? this.#drawTable() : type === "arm" ? this.#drawArm() : this.#listObjects();
      if (data === undefined || data === this.#drawn.get(type)) continue;
      this.#drawn.set(type, data);
      this.#watchers.forEach((watcher) => watcher({ type, data }));
    }
    this.#stale.clear();
  }

  /** Each object that is to move is dashed where it will end. */
  #drawTable(): string | undefined {
    if (!this.#scene) return;
    const { objects } = this.#scene, room = this.#room;
    const ends = new Map(
      this.#ahead.filter(({ option }) => !option.call)
        .map(({ scene, option: { object, pose } }) => [object, { ...objectOf(scene, object), pose }]),
    );
    const ghosts = this.#asDrawn([...ends.values()]).objects;
    const scene = this.#asDrawn(objects.filter(({ id }) => id !== this.#held?.object.id));
    return String(drawScene(scene, [scene], [...ends.keys()], ghosts, { turn: VIEW_TURN, room }));
  }

  #drawArm(): string | undefined {
    if (!this.#arm || !this.#joints) return;
    const arm = drawArm(this.#arm, this.#joints);
    if (!this.#held) return String(arm);
    const { object, offset } = this.#held;
    const { objects } = this.#asDrawn([{ ...object, pose: { ...object.pose, position: apply(this.#tool!, offset) } }]);
    return String(html`${objects.map((load) => drawObject(turnedObject(load, VIEW_TURN), "stressed"))}${arm}`);
  }

  #listObjects(): string | undefined {
    const names = this.#scene?.objects.map(({ id, label, facts = [] }) => `${label} (${[id, ...facts].join(", ")})`);
    return names?.join(", ");
  }

  #asDrawn(objects: readonly SceneObject[]) {
    return sceneMessageOf({ ...this.#scene!, objects });
  }
}
