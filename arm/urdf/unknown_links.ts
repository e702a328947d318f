import { footOf } from "../collision/cell.ts";
import { envelopesOf, isFlat, missingMeshesOf, seatsOf, withLinkBoxes } from "../collision/solids.ts";
import type { LinkDescription } from "../collision/solids.ts";
import { chainOf, jointsTo } from "../kinematics/forward.ts";
import { ORIGIN } from "../kinematics/transform.ts";
import { isMovable, type Link, meshesOf, type Urdf } from "./urdf.ts";

/**
 * The links that the planner guesses at or leaves out, each with the collision meshes that it lacks, if it names any.
 * The gripper's are not among them: its own sizes hold for those.
 */
export function unknownLinksOf(given: Urdf, spec: LinkDescription): { name: string; meshes: string[] }[] {
  const urdf = withLinkBoxes(given, spec), chain = chainOf(urdf, spec), seats = seatsOf(urdf, chain, spec.base);
  const stageOf = (name: string): number => seats.get(name)!.stage, flange = chain.stages.at(-1)!.joint.child;
  const gripper = urdf.joints.filter(({ child }) => seats.get(child)!.inGripper)
    .flatMap(({ parent, child }) => parent === flange ? [child] : [parent, child]);
  const carriers = jointsTo(urdf, footOf(chain));
  const isShapeless = ({ collisions }: Link): boolean =>
    collisions.every(({ geometry }) => geometry.kind !== "mesh" && isFlat(geometry));

  const links = urdf.links.filter(({ name }) => !gripper.includes(name));
  const movesAtAll = (name: string): boolean =>
    stageOf(name) >= 0 || jointsTo(urdf, name).some((joint) => isMovable(joint) && !carriers.includes(joint));
  const lacking = links.filter((link) =>
    missingMeshesOf(urdf, link, spec).length > 0 || (link.isVisible && movesAtAll(link.name) && isShapeless(link))
  );
  // What still gets a stand-in once every mesh is there is a stretch of the arm that the URDF says nothing about.
  const everyMesh = new Map(urdf.links.flatMap(meshesOf).map((filename) => [filename, [ORIGIN]]));
  const bare = envelopesOf(urdf, { ...spec, meshes: everyMesh }).flatMap((it) => it.guessed ? [it.link] : []);
  return links.filter((link) => lacking.includes(link) || bare.includes(link.name))
    .map((link) => ({ name: link.name, meshes: missingMeshesOf(urdf, link, spec) }));
}

/** The names of the links that are known only thanks to built-in bounds. */
export function builtInLinksOf(given: Urdf, spec: LinkDescription): string[] {
  const urdf = withLinkBoxes(given, spec);
  return urdf.links.filter((link) =>
    meshesOf(link).some((filename) => !spec.meshes?.has(filename)) && missingMeshesOf(urdf, link, spec).length === 0
  ).map(({ name }) => name);
}
