import { determinant, Matrix, SingularValueDecomposition } from "ml-matrix";
import { rotate, type Rotation, subtract, type Transform } from "../../../arm/transform.ts";
import type { Vec3 } from "../../../intents/geometry.ts";
import { centroidOf } from "../statistics.ts";

/** The turn and shift that bring points nearest to their partners, in the least-squares sense (Kabsch's method). */
export function fitRigid(from: readonly Vec3[], to: readonly Vec3[]): Transform {
  const { leftSingularVectors: u, rightSingularVectors: v } = new SingularValueDecomposition(
    centred(from).transpose().mmul(centred(to)),
  );
  // Points on a table lie in one plane, so a mirror image fits them as well as the turn does.
  const handedness = Math.sign(determinant(u) * determinant(v));
  const axes = u.mmul(Matrix.diag([1, 1, handedness])).mmul(v.transpose());
  const axis = (row: number): Vec3 => [axes.get(row, 0), axes.get(row, 1), axes.get(row, 2)];
  const rotation: Rotation = [axis(0), axis(1), axis(2)];
  return { rotation, position: subtract(centroidOf(to), rotate(rotation, centroidOf(from))) };
}

/** The standard deviations of three or more points along their principal axes, widest first. */
export function spreadsOf(points: readonly Vec3[]): number[] {
  return new SingularValueDecomposition(centred(points)).diagonal.map((value) => value / Math.sqrt(points.length));
}

function centred(points: readonly Vec3[]): Matrix {
  const centroid = centroidOf(points);
  return new Matrix(points.map((point) => [...subtract(point, centroid)]));
}
