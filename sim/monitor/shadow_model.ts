import { jointsTo } from "../../arm/kinematics/forward.ts";
import { apply, fromQuaternion, ORIGIN } from "../../arm/kinematics/transform.ts";
import { tag } from "../../arm/urdf/text.ts";
import { isMovable } from "../../arm/urdf/urdf.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import type { Region } from "../../intents/rules.ts";
import { Engine } from "../physics/engine.ts";
import type { World } from "../physics/world.ts";

/** Links this few joints apart overlap by design. */
const NESTED = 2;
/** An overlap of less than this is tracking error, in metres. */
const GRAZE = 0.001;
/** The first body after the world. */
const KEEP_OUT_BODY = 1;

/** A copy of the arm that takes its poses, and that MuJoCo tests against itself and against keep-out boxes. */
export class ShadowModel {
  readonly #engine: Engine;
  readonly #tip: number;

  constructor(private readonly world: World, keepOut: readonly Region[]) {
    const { mujoco } = world.engine, { mjcf, urdf, spec } = world.rig;
    const boxes = keepOut.map(({ min, max }) => {
      const pos = min.map((low, i) => (low + max[i]!) / 2), size = min.map((low, i) => (max[i]! - low) / 2);
      return tag("geom", { type: "box", pos, size });
    });
    const links = urdf.links.filter(({ name }) => name !== "world")
      .map(({ name }) => ({ name, depth: jointsTo(urdf, name).filter(isMovable).length }));
    const nested = links.flatMap((a, i) =>
      links.slice(0, i).filter((b) => Math.abs(a.depth - b.depth) <= NESTED)
        .map((b) => tag("exclude", { body1: a.name, body2: b.name }))
    );
    const parts = [
      tag("compiler", { angle: "radian" }),
      tag("size", { memory: "1M" }),
      tag("default", {}, tag("default", { class: "arm" })),
      tag("asset", {}, mjcf.asset),
      // MuJoCo lets a body pass through its parent, so the boxes get a body of their own that could move.
      tag("worldbody", {}, tag("body", { name: "afford/keep_out", mocap: "true" }, ...boxes), mjcf.body),
      tag("contact", {}, ...nested),
    ];
    this.#engine = new Engine(mujoco, mujoco.MjModel.from_xml_string(tag("mujoco", {}, ...parts)));
    this.#tip = mujoco.mj_name2id(this.#engine.model, mujoco.mjtObj.mjOBJ_BODY.value, spec.tip);
  }

  /** Takes the arm's present pose, or that with other values of its first joints. Says where the tool is, and what the arm is inside of. */
  pose(joints: readonly number[] = []): { readonly tool: Vec3; readonly inside: "itself" | "keep_out" | undefined } {
    const { mujoco, model, data, arrays: { qpos } } = this.#engine;
    qpos.set(this.world.engine.arrays.qpos.subarray(0, qpos.length));
    joints.forEach((value, i) => qpos[this.world.rig.drives[i]!.moves[0]!.dof] = value);
    mujoco.mj_kinematics(model, data);
    mujoco.mj_collision(model, data);
    const [x, y, z] = data.xpos.subarray(3 * this.#tip), [qw, qx, qy, qz] = data.xquat.subarray(4 * this.#tip);
    const tool = apply(fromQuaternion([x, y, z], [qx, qy, qz, qw]), this.world.rig.spec.toolOffset?.position ?? ORIGIN);
    return { tool, inside: data.ncon > 0 ? this.#inside() : undefined };
  }

  /** Moves the keep-out boxes by an offset from where they were given. */
  shiftKeepOut(offset: Vec3): void {
    this.#engine.data.mocap_pos.set(offset);
  }

  close(): void {
    this.#engine.close();
    this.#engine.model.delete();
  }

  #inside(): "itself" | "keep_out" | undefined {
    const { model, data } = this.#engine;
    using contacts = data.contact;
    for (let i = 0; i < contacts.size(); i++) {
      using contact = contacts.get(i)!;
      if (contact.dist > -GRAZE) continue;
      return [contact.geom1, contact.geom2].some((geom) => model.geom_bodyid[geom] === KEEP_OUT_BODY)
        ? "keep_out"
        : "itself";
    }
    return undefined;
  }
}
