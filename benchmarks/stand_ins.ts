import { join } from "node:path";
import { gapBetween } from "../arm/collision/convex.ts";
import { type Part, Posture } from "../arm/collision/posture.ts";
import { apply, translation } from "../arm/kinematics/transform.ts";
import { type ArmModel, modelOf } from "../arm/model.ts";
import { simulatedArm } from "../arm/simulated.ts";
import { readMeshes } from "../arm/urdf/meshes.ts";
import { LIMITS } from "../intents/input/limits.ts";
import { readText } from "../system/files.ts";
import type { Findings, Setup } from "./benchmark.ts";

/** Home and three other poses, since the stand-in of one link may hold a bulge of the next in some poses only. */
function posturesOf({ chain, spec: { home } }: ArmModel): Posture[] {
  return [0, 1, 2, 3].map((turn) => {
    const bent = home.map((value, joint) => value + (turn > 0 ? 0.4 * Math.sin(7 * turn + 3 * joint) : 0));
    return new Posture(chain, bent.with(-1, home.at(-1)! + turn * Math.PI / 2));
  });
}

function overhangOf(part: Part, guessed: ArmModel, posture: Posture): number {
  const { shape, pose } = posture.place(part), covers = guessed.parts.filter(moves).map((each) => posture.place(each));
  const outside = (shape.kind === "hull" ? shape.points : []).map((point) => {
    const vertex = { shape: { kind: "sphere", radius: 0 }, pose: translation(apply(pose, point)) } as const;
    return Math.min(...covers.map((cover) => gapBetween(vertex, cover)));
  });
  return Math.max(0, ...outside);
}

const moves = ({ stage }: Part): boolean => stage >= 0;

export default async function standIns({ urdf, tip, packages }: Setup): Promise<Findings> {
  if (!urdf || !tip || !packages) return { leftOut: "stand-ins for meshes: --urdf FILE --tip LINK --packages FOLDER" };
  const spec = simulatedArm(await readText(urdf, LIMITS.urdfBytes), tip), guessed = modelOf(spec);
  const meshes = await readMeshes(spec.urdf, (name) => Deno.readFile(join(packages, name.replace("package://", ""))));
  const hulls = modelOf({ ...spec, meshes }).parts.filter((part) => moves(part) && part.shape.kind === "hull");
  const worstOf = (part: Part): number =>
    Math.max(...posturesOf(guessed).map((posture) => overhangOf(part, guessed, posture)));
  return {
    title: "How far the real collision meshes stick out of the built-in bounds or capsules that stand in for them",
    table: { columns: ["part", "mm"], rows: hulls.map((part) => [part.name, Math.round(1000 * worstOf(part))]) },
  };
}
