/**
 * How far an arm's real collision meshes stick out of the capsules that stand in for them.
 * Usage: deno run -A eval/benchmarks/stand_ins.ts URDF TIP FOLDER, where FOLDER holds the packages that the URDF names.
 */
import { join } from "node:path";
import { gapBetween } from "../../arm/convex.ts";
import { readMeshes } from "../../arm/meshes.ts";
import { modelOf, type Part } from "../../arm/model.ts";
import { Posture } from "../../arm/posture.ts";
import { simulatedArm } from "../../arm/simulated.ts";
import { apply, translation } from "../../arm/transform.ts";

const [path, tip, folder] = Deno.args;
if (!path || !tip || !folder) throw new Error("Give a URDF, its tip and the folder that holds its packages");

const spec = simulatedArm(await Deno.readTextFile(path), tip);
const meshes = await readMeshes(spec.urdf, (name) => Deno.readFile(join(folder, name.replace("package://", ""))));
const guessed = modelOf(spec), posture = new Posture(guessed.chain, spec.home);

function overhangOf(part: Part): number {
  const { shape, pose } = posture.place(part);
  const covers = guessed.parts.filter(({ stage }) => Math.abs(stage - part.stage) <= 1).map((each) =>
    posture.place(guessed.envelopes.get(each) ?? each)
  );
  const outside = (shape.kind === "hull" ? shape.points : []).map((point) => {
    const vertex = { shape: { kind: "sphere", radius: 0 }, pose: translation(apply(pose, point)) } as const;
    return Math.min(...covers.map((cover) => gapBetween(vertex, cover)));
  });
  return Math.max(0, ...outside);
}

for (const part of modelOf({ ...spec, meshes }).parts.filter(({ shape }) => shape.kind === "hull")) {
  console.log(`${(1000 * overhangOf(part)).toFixed(0).padStart(4)} mm  ${part.name}`);
}
