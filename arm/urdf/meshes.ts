import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import type { Vec3 } from "../../intents/geometry.ts";
import { boundsOf, furthestOf } from "../collision/convex.ts";
import { apply, compose, IDENTITY, norm, scale, subtract, type Transform } from "../kinematics/transform.ts";
import type { MeshPoints, Triangle } from "../spec.ts";
import { meshesOf, parseUrdf } from "./urdf.ts";

/** The part of assimpjs that is used. The package has no types. */
interface Assimp {
  ConvertFile(name: string, format: "assjson", content: Uint8Array, exists: () => boolean, load: () => Uint8Array): {
    IsSuccess(): boolean;
    GetFile(index: number): { GetContent(): Uint8Array };
  };
}

const nodeSchema = z.object({
  /** Four rows of four. */
  transformation: z.array(z.number()).length(16),
  meshes: z.array(z.number()).default([]),
  get children() {
    return z.array(nodeSchema).optional();
  },
});
const meshSchema = z.object({ vertices: z.array(z.number()), faces: z.array(z.array(z.number())).default([]) });
const sceneSchema = z.object({ rootnode: nodeSchema, meshes: z.array(meshSchema) });

/** With this many, the hull of a link as long as an arm's loses about a millimetre. */
const DIRECTIONS = 400;

/**
 * The outermost vertices and the triangles of each collision mesh in a URDF, for `ArmSpec.meshes`. STL, COLLADA and OBJ are read.
 * `load` gives the bytes for a filename as the URDF has it, or nothing if that mesh is not at hand.
 */
export async function readMeshes(
  urdf: string,
  load: (filename: string) => Promise<Uint8Array | undefined>,
): Promise<Map<string, MeshPoints>> {
  const filenames = parseUrdf(urdf).links.flatMap(meshesOf);
  const meshes = new Map<string, MeshPoints>();
  for (const filename of new Set(filenames)) {
    const bytes = await load(filename);
    if (!bytes) continue;
    const pieces = await piecesOf(filename, bytes), triangles = pieces.flatMap(trianglesOf);
    const points = outermost(pieces.flatMap(({ vertices }) => vertices));
    meshes.set(filename, triangles.length > 0 ? Object.assign(points, { triangles }) : points);
  }
  return meshes;
}

let assimp: Assimp | undefined;

export async function verticesOf(filename: string, bytes: Uint8Array): Promise<Vec3[]> {
  return (await piecesOf(filename, bytes)).flatMap(({ vertices }) => vertices);
}

/** One of the meshes in a file. Each face lists its corners. */
interface Piece {
  readonly vertices: readonly Vec3[];
  readonly faces: readonly (readonly number[])[];
}

const trianglesOf = ({ vertices, faces }: Piece): Triangle[] =>
  faces.flatMap((face) =>
    face.slice(2).map((corner, i): Triangle => [vertices[face[0]!]!, vertices[face[i + 1]!]!, vertices[corner]!])
  );

async function piecesOf(filename: string, bytes: Uint8Array): Promise<Piece[]> {
  assimp ??= await (await import("assimpjs")).default() as Assimp;
  const extension = filename.split(".").at(-1)!.toLowerCase();
  const result = assimp.ConvertFile(`mesh.${extension}`, "assjson", bytes, () => false, () => new Uint8Array());
  const text = result.IsSuccess() ? new TextDecoder().decode(result.GetFile(0).GetContent()) : "null";
  const { data: scene } = sceneSchema.safeParse(JSON.parse(text));
  if (!scene?.meshes.some(({ vertices }) => vertices.length > 0)) {
    throw new InputError(`The mesh ${JSON.stringify(filename)} cannot be read. Give it as STL, COLLADA or OBJ.`);
  }

  // Assimp turns a COLLADA file to have y up. ROS undoes that, and keeps only the file's unit.
  const unit = norm(frameOf(scene.rootnode.transformation).rotation[0]);
  const within = (node: z.infer<typeof nodeSchema>, frame: Transform): Piece[] => [
    ...node.meshes.map((index) => scene.meshes[index]!).map(({ vertices, faces }) => ({
      vertices: triples(vertices).map((vertex) => scale(apply(frame, vertex), unit)),
      faces,
    })),
    ...(node.children ?? []).flatMap((child) => within(child, compose(frame, frameOf(child.transformation)))),
  ];
  return within(scene.rootnode, IDENTITY);
}

function frameOf(matrix: readonly number[]): Transform {
  const column = (index: number): Vec3 => [matrix[index]!, matrix[index + 4]!, matrix[index + 8]!];
  return { position: column(3), rotation: [column(0), column(1), column(2)] };
}

function triples(numbers: readonly number[]): Vec3[] {
  return Array.from(
    { length: numbers.length / 3 },
    (_, i) => [numbers[3 * i]!, numbers[3 * i + 1]!, numbers[3 * i + 2]!],
  );
}

/** The furthest vertex in each of many directions, spread evenly over the mesh as if it were as wide as it is long. */
function outermost(points: readonly Vec3[]): Vec3[] {
  const { min, max } = boundsOf({ shape: { kind: "hull", points }, pose: IDENTITY });
  const [x, y, z] = subtract(max, min).map((length) => 1 / (length || 1)), goldenAngle = Math.PI * (3 - Math.sqrt(5));
  const furthest = Array.from({ length: DIRECTIONS }, (_, i) => {
    const height = 1 - 2 * i / (DIRECTIONS - 1), radius = Math.sqrt(1 - height ** 2);
    const direction: Vec3 = [
      x! * radius * Math.cos(i * goldenAngle),
      y! * radius * Math.sin(i * goldenAngle),
      z! * height,
    ];
    return furthestOf(points, direction);
  });
  return [...new Set(furthest)];
}
