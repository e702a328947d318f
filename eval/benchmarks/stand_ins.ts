import { join } from "node:path";
import { gapBetween } from "../../arm/convex.ts";
import { readMeshes } from "../../arm/meshes.ts";
import { type Model, modelOf, type Part } from "../../arm/model.ts";
import { Posture } from "../../arm/posture.ts";
import { simulatedArm } from "../../arm/simulated.ts";
import { apply, translation } from "../../arm/transform.ts";
import { readText } from "../../launch/files.ts";
import { LIMITS } from "../../intents/limits.ts";
import type { Findings, Setup } from "./benchmark.ts";

function overhangOf(part: Part, guessed: Model): number {
  const posture = new Posture(guessed.chain, guessed.spec.home);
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

export default async function standIns({ urdf, tip, packages }: Setup): Promise<Findings> {
  if (!urdf || !tip || !packages) return { leftOut: "stand-ins for meshes: --urdf FILE --tip LINK --packages FOLDER" };
  const spec = simulatedArm(await readText(urdf, LIMITS.urdfBytes), tip), guessed = modelOf(spec);
  const meshes = await readMeshes(spec.urdf, (name) => Deno.readFile(join(packages, name.replace("package://", ""))));
  const hulls = modelOf({ ...spec, meshes }).parts.filter(({ shape }) => shape.kind === "hull");
  return {
    sections: [{
      title: "How far the real collision meshes stick out of the capsules that stand in for them",
      table: {
        columns: ["part", "mm"],
        rows: hulls.map((part) => [part.name, Math.round(1000 * overhangOf(part, guessed))]),
      },
    }],
  };
}
