import type { MainModule, MjData, MjModel } from "@mujoco/mujoco";
import { quaternionOf, type Transform } from "../../arm/kinematics/transform.ts";

export type Mujoco = MainModule;

let loading: Promise<Mujoco> | undefined;

/** The process's one MuJoCo. It takes about 0.2 s to load, so nothing is imported until it is asked for. */
export function loadMujoco(): Promise<Mujoco> {
  loading ??= import("@mujoco/mujoco").then(({ default: load }) => (load as unknown as () => Promise<Mujoco>)());
  return loading;
}

/** MuJoCo puts w first. */
export function mujocoQuaternion({ rotation }: Transform): number[] {
  const [x, y, z, w] = quaternionOf(rotation);
  return [w, x, y, z];
}

/** The attributes that put an MJCF element at a frame. */
export const placed = (frame: Transform) => ({ pos: frame.position, quat: mujocoQuaternion(frame) });

const DATA_ARRAYS = ["qpos", "qvel", "M", "qfrc_bias", "qfrc_passive", "qfrc_applied", "sensordata"] as const;

/** MuJoCo's own arrays, under its names. Writing to them writes to the simulation. */
export type Arrays = Readonly<Record<typeof DATA_ARRAYS[number], Float64Array>>;

/** Episodes tend to have the same objects, and compiling a model takes as long as a second of its physics. */
const KEPT_MODELS = 8;

/** Compiles models, and keeps the latest few. They are not garbage-collected, so call {@linkcode Models.close}. */
export class Models {
  readonly #kept = new Map<string, MjModel>();

  constructor(readonly mujoco: Mujoco) {}

  /** It may be deleted once several others have been asked for. */
  of(mjcf: string): MjModel {
    const model = this.#kept.get(mjcf) ?? this.mujoco.MjModel.from_xml_string(mjcf);
    this.#kept.delete(mjcf);
    this.#kept.set(mjcf, model);
    for (const [text, old] of [...this.#kept].slice(0, -KEPT_MODELS)) {
      this.#kept.delete(text);
      old.delete();
    }
    return model;
  }

  close(): void {
    for (const model of this.#kept.values()) model.delete();
    this.#kept.clear();
  }
}

/** The state of a model. It is not garbage-collected, so call {@linkcode Engine.close}. */
export class Engine {
  readonly data: MjData;
  #arrays: Arrays | undefined;
  /** Each read of `data` crosses into WebAssembly. */
  #time = 0;

  constructor(readonly mujoco: Mujoco, readonly model: MjModel) {
    this.data = new mujoco.MjData(model);
  }

  /** Do not keep these: they become empty whenever MuJoCo's heap grows. */
  get arrays(): Arrays {
    if (!this.#arrays?.qpos.length) {
      this.#arrays = Object.fromEntries(DATA_ARRAYS.map((name) => [name, this.data[name]])) as Arrays;
    }
    return this.#arrays;
  }

  /** Works out all that follows from the state, and lets no time pass. */
  forward(): void {
    this.mujoco.mj_forward(this.model, this.data);
  }

  step(): void {
    const before = this.#time;
    this.mujoco.mj_step(this.model, this.data);
    this.#time = this.data.time;
    // On a NaN, MuJoCo silently puts everything back to the start.
    if (this.#time <= before) throw new Error("The simulation diverged");
  }

  close(): void {
    this.data.delete();
  }
}
