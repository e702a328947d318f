import { scale } from "../../arm/kinematics/transform.ts";
import { tag } from "../../arm/urdf/text.ts";
import { type Box, isInArea } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import type { Body } from "./body.ts";
import { placed } from "./engine.ts";
import { massesOf, type Piece } from "./pieces.ts";
import type { Rig } from "./rig.ts";

/** The seconds that one step of physics takes. */
export const STEP = 1 / 240;

/**
 * MuJoCo leaves the fingers' centripetal acceleration out of a contact, so a held object creeps at that acceleration
 * times (1 / damping - STEP / 2). This damping all but cancels it, and stays below the unstable 2 / STEP. It is for
 * friction alone: across a contact, it would bounce a light object from finger to finger.
 */
const GRIP_DAMPING = 1.8 / STEP;
/** Of rubber pads on anything, and of objects on each other. */
export const FRICTION = { finger: 1, object: 0.5 };
/** A thing that rolls loses most of its speed in this many seconds. */
const ROLLING_TIME = 0.2;
/** And it stays put on a slope of less than this. */
const ROLLING_SLOPE = 0.01;
/** How far a table that is higher than the arm's base reaches past the area in use, in metres. */
const TABLE_MARGIN = 0.1;

const ARM = "afford/arm";

/**
 * The MJCF of an arm at a table. The arm's joints come first in the state, then a free joint for each body that is not
 * fixed. Where those are is left to the state, so that one model serves every layout. There is one sensor for each
 * body and a last for the table, which counts its contacts with the arm.
 */
export function modelText({ mjcf }: Rig, table: Table, bodies: readonly Body[]): string {
  const parts = bodies.map(partsOf);
  const grips = parts.flatMap(({ graspable }) => graspable)
    .flatMap((geom2) => mjcf.fingerGeoms.map((geom1) => tag("pair", { geom1, geom2 })));
  const sensorOf = (other: Record<string, string>) => tag("contact", { subtree1: ARM, ...other, data: "found" });
  return tag(
    "mujoco",
    {},
    tag("compiler", { angle: "radian", fusestatic: "true" }),
    tag("size", { memory: `${2 + Math.ceil(bodies.length / 2)}M` }),
    tag(
      "option",
      { timestep: STEP, cone: "elliptic", impratio: 10 },
      tag("flag", { sleep: "enable", eulerdamp: "disable" }),
    ),
    tag(
      "default",
      {},
      tag("geom", { solref: [0.01, 1], solimp: [0.98, 0.98, 0.001], friction: FRICTION.object }),
      tag("pair", {
        friction: [FRICTION.finger, FRICTION.finger],
        solref: [0.01, 1],
        solreffriction: [0, -GRIP_DAMPING],
        solimp: [0.99, 0.99, 0.001],
      }),
      tag("equality", { solref: [2 * STEP, 1], solimp: [0.95, 0.99, 0.001] }),
      // The arm passes through itself: the stand-in shapes of neighbouring links often overlap.
      tag("default", { class: "arm" }, tag("geom", { conaffinity: 0 })),
    ),
    tag("asset", {}, mjcf.asset, ...parts.flatMap(({ meshes }) => meshes)),
    tag(
      "worldbody",
      {},
      ...tableGeoms(table),
      tag("body", { name: ARM }, mjcf.body),
      ...parts.map(({ body }) => body),
    ),
    tag("contact", {}, ...grips),
    tag("equality", {}, mjcf.equality),
    tag("sensor", {}, ...bodies.map((_, i) => sensorOf({ body2: bodyName(i) })), sensorOf({ body2: "world" })),
  );
}

export const bodyName = (index: number): string => `afford/object${index}`;

function tableGeoms(table: Table): string[] {
  const floor = tag("geom", { type: "plane", size: [0, 0, 1], pos: [0, 0, Math.min(table.height, 0)] });
  if (table.height <= 0) return [floor];
  const { pose, size } = platformOf(table);
  return [floor, tag("geom", { type: "box", pos: pose.position, size: scale(size, 0.5) })];
}

/** A table that is higher than the arm's base. */
export function platformOf({ height, area: { min, max } }: Table): Box {
  const margin = isInArea({ min, max }, [0, 0], -2 * TABLE_MARGIN) ? 0 : TABLE_MARGIN;
  return {
    pose: { position: [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, height / 2], yaw: 0 },
    size: [max[0] - min[0] + 2 * margin, max[1] - min[1] + 2 * margin, height],
  };
}

/** A body's MJCF, its meshes, and the names of the geoms that fingers may hold it by. */
function partsOf({ object, frame, shape: { pieces, mass, friction } }: Body, index: number) {
  const name = bodyName(index), names = pieces.map((_, i) => `${name}/${i}`);
  const meshes = pieces.flatMap((piece, i) =>
    piece.kind === "hull" ? [tag("mesh", { name: names[i], vertex: piece.points.flat() })] : []
  );
  // Of two geoms with one priority, MuJoCo takes the greater friction.
  const masses = massesOf(pieces, mass), surface = friction !== undefined && { friction, priority: 1 };
  const geoms = pieces.map((piece, i) =>
    tag("geom", { name: names[i], ...formOf(piece, names[i]!), mass: masses[i], ...surface })
  );
  const joints = object.fixed ? [] : [tag("joint", { type: "free", ...rollingResistance(pieces[0]!, mass) })];
  const body = tag("body", { name, ...object.fixed && placed(frame) }, ...joints, ...geoms);
  return { body, meshes, graspable: object.fixed ? [] : names };
}

/** It is set on the body's joint, since on its contacts it would also hold up a block that ought to roll off. */
function rollingResistance(piece: Piece, mass: number): { damping?: number; frictionloss?: number } {
  if (piece.kind !== "ellipsoid" && piece.kind !== "roller") return {};
  const radius = (piece.kind === "roller" ? piece.size[2] : Math.min(...piece.size)) / 2;
  return { damping: 1.4 * mass * radius ** 2 / ROLLING_TIME, frictionloss: ROLLING_SLOPE * mass * 9.81 * radius };
}

function formOf(piece: Piece, mesh: string): Parameters<typeof tag>[1] {
  if (piece.kind === "hull") return { type: "mesh", mesh };
  const [x, y, z] = scale(piece.size, 0.5);
  if (piece.kind === "box") return { type: "box", pos: piece.centre, size: [x, y, z], euler: [0, 0, piece.yaw ?? 0] };
  if (piece.kind === "roller") {
    const { centre, yaw = 0 } = piece;
    return { type: "cylinder", pos: centre, size: [z, x], zaxis: [Math.cos(yaw), Math.sin(yaw), 0] };
  }
  return x === y && y === z ? { type: "sphere", size: x } : { type: "ellipsoid", size: [x, y, z] };
}
