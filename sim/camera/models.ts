/** The true world, as meshes to draw. */
import { fromPose, IDENTITY, type Transform, translation } from "../../arm/kinematics/transform.ts";
import type { Box } from "../../intents/geometry.ts";
import type { Table } from "../../intents/scene.ts";
import type { Body } from "../physics/body.ts";
import { platformOf } from "../physics/model.ts";
import type { Rig } from "../physics/rig.ts";
import type { TrueShape } from "../physics/shapes.ts";
import { boxMesh, drumMesh, type Mesh, pieceMesh, shapeMesh } from "./mesh.ts";
import { PAINTS, truePaintOf } from "./paint.ts";
import type { Model } from "./rasteriser.ts";

/** What a mask has where there is no object. */
export const OWNER = { background: -1, arm: -2 } as const;

/** In metres. The bench reaches `margin` past the table's area and the arm's base. */
const BENCH = { margin: 0.2, thickness: 0.04, height: 0.75 };
const FLOOR_SIDE = 12;
/** A zone is a mark as thick as tape, in metres. */
const MARK = 0.0002;

const meshes = new WeakMap<TrueShape, Mesh>();
const linkMeshes = new WeakMap<Rig, readonly Mesh[]>();

function boxModel({ pose, size }: Box, paint: string): Model {
  return { mesh: boxMesh(size, fromPose(pose)), pose: IDENTITY, paint, owner: OWNER.background };
}

/** The table, the floor beyond its edge, and the cell's obstacles. */
export function backgroundModels(table: Table, { spec: { obstacles = [] } }: Rig): Model[] {
  const { min, max } = table.area, top = Math.min(table.height, 0), { margin, thickness } = BENCH;
  // Things may be set out anywhere that the arm reaches, to either side of it too.
  const reach = Math.max(...[...min, ...max].map(Math.abs)) + margin;
  const span = (axis: 0 | 1) => [axis === 0 ? Math.min(min[0], 0) - 2 * margin : -reach, reach] as const;
  const slab = ([x0, x1]: readonly [number, number], [y0, y1]: readonly [number, number], z: number): Box => ({
    pose: { position: [(x0 + x1) / 2, (y0 + y1) / 2, z - thickness / 2], yaw: 0 },
    size: [x1 - x0, y1 - y0, thickness],
  });
  const room = [-FLOOR_SIDE / 2, FLOOR_SIDE / 2] as const;
  return [
    ...table.height > 0 ? [boxModel(platformOf(table), PAINTS.table)] : [],
    boxModel(slab(span(0), span(1), top), PAINTS.table),
    boxModel(slab(room, room, top - BENCH.height), PAINTS.floor),
    ...obstacles.map((box) => boxModel(box, PAINTS.obstacle)),
  ];
}

/** Each is owned by its body's place in the list. */
export function bodyModels(bodies: readonly Body[], seed: number): Model[] {
  return bodies.map((body, owner) => {
    if (!meshes.has(body.shape)) meshes.set(body.shape, meshOf(body));
    return { mesh: meshes.get(body.shape)!, pose: body.frame, paint: truePaintOf(body.object, seed), owner };
  });
}

function meshOf({ object: { form, round, size: [x, y, z] }, shape }: Body): Mesh {
  if (form !== "zone") return shape.pieces.flatMap(pieceMesh);
  return (round ? drumMesh : boxMesh)([x, y, MARK], translation([0, 0, (MARK - z) / 2]));
}

/** `poses` are those of the links, in the base frame. */
export function armModels(rig: Rig, poses: ReadonlyMap<string, Transform>): Model[] {
  const { solids } = rig.mjcf;
  if (!linkMeshes.has(rig)) linkMeshes.set(rig, solids.map(({ shape, origin }) => shapeMesh(shape, origin)));
  return solids.map(({ link, isFinger }, index) => ({
    mesh: linkMeshes.get(rig)![index]!,
    pose: poses.get(link)!,
    paint: isFinger ? PAINTS.finger : PAINTS.arm,
    owner: OWNER.arm,
  }));
}
