import { type Element, XMLSerializer } from "@xmldom/xmldom";
import type { Vec3 } from "../../intents/geometry.ts";
import { girthOf, OVERHANG, wristDepthOf } from "../collision/capsules.ts";
import { extentAlong } from "../collision/convex.ts";
import type { GripperPreset } from "../grippers/gripper.ts";
import { gripperText } from "../grippers/text.ts";
import { dot, rotationAlong, scale } from "../kinematics/transform.ts";
import { aheadOf, primitivesOf, type Wrist } from "../kinematics/wrist.ts";
import type { ArmSpec } from "../spec.ts";
import { childrenOf, robotElement } from "./elements.ts";
import { collisionText, type LinkPart, rodPart, tag } from "./text.ts";
import type { Link } from "./urdf.ts";

const PREFIX = "afford_";

/**
 * A URDF's text with `gripper` in place of any that it had. It is mounted on the tip, unless the tip lies between the
 * old fingers: then its tool frame goes there, or with `close` as near to the last joint as it can.
 */
export function refitted(
  text: string,
  wrist: Wrist,
  gripper: GripperPreset,
  { close = false } = {},
): Pick<ArmSpec, "urdf" | "tip" | "gripper"> {
  const { urdf, chain: { tool }, seats, link, forward, riders, fingers } = wrist,
    tipAhead = dot(tool.position, forward);
  const betweenFingers = fingers.some(({ name }) => aheadOf(wrist, name) < tipAhead - 0.001);
  const behindTip = close ? tipAhead : gripper.length;
  const wanted = Math.max(betweenFingers ? tipAhead - behindTip : tipAhead, clearOfWrist(wrist));

  const oldHand = riders.filter(({ name }) => name !== link && aheadOf(wrist, name) > wanted - 0.001);
  const kept = riders.filter((each) => !oldHand.includes(each)).flatMap((each) =>
    primitivesOf(each, seats.get(each.name)!.pose)
  );
  const mount = {
    position: scale(forward, Math.max(wanted, ...kept.map((shape) => extentAlong(shape, forward)))),
    rotation: dot(tool.rotation[2], forward) > 0.99999 ? tool.rotation : rotationAlong(forward),
  };

  const robot = robotElement(text), fingerJoints = urdf.joints.filter(({ child }) => seats.get(child)!.inGripper);
  const elementsOf = (tag: string, named: readonly Pick<Link, "name">[]): Element[] =>
    childrenOf(robot, tag).filter((element) => named.some(({ name }) => name === element.getAttribute("name")));
  // The old hand's links stay, bare, since other frames may hang from them.
  const old = [
    ...elementsOf("joint", fingerJoints),
    ...elementsOf("link", fingers),
    ...elementsOf("link", oldHand).flatMap(({ children }) => [...children]),
  ];
  for (const element of old) element.parentNode!.removeChild(element);
  if (betweenFingers && fingerJoints.some(({ parent }) => parent === link)) {
    replaceMeshes(elementsOf("link", [{ name: link }])[0]!, adapterOf(wrist, mount.position));
  }

  const prefix = unusedPrefix(text), added = gripperText(gripper, link, mount, prefix).join("\n");
  const arm = new XMLSerializer().serializeToString(robot).replace(/<\/robot>$/, () => `${added}\n</robot>\n`);
  return { urdf: arm, tip: `${prefix}tool`, gripper };
}

/** A last link that bears fingers is the old hand too, often with a fixed jaw. An adapter takes its meshes' place. */
function replaceMeshes(link: Element, adapter: LinkPart): void {
  const meshes = childrenOf(link, "collision").filter((each) => each.getElementsByTagName("mesh").length > 0);
  if (meshes.length === 0) return;
  for (const mesh of meshes) link.removeChild(mesh);
  const [collision] = childrenOf(robotElement(tag("robot", {}, collisionText(adapter))), "collision");
  link.appendChild(link.ownerDocument!.importNode(collision!, true));
}

/** It reaches at least a millimetre behind the mount, which may be at the very joint. */
function adapterOf({ chain, forward }: Wrist, mount: Vec3): LinkPart {
  return rodPart(scale(forward, -0.001), mount, girthOf(chain, chain.stages.length - 1));
}

/** Some files put the last joint at the very centre of the wrist, where no flange can be. */
function clearOfWrist({ chain, forward }: Wrist): number {
  const girth = girthOf(chain, chain.stages.length - 2);
  return Math.max(Math.max(0.7 * girth, girth - OVERHANG) - wristDepthOf(chain, forward), 0);
}

function unusedPrefix(text: string, prefix = PREFIX): string {
  return text.includes(`"${prefix}hand"`) ? unusedPrefix(text, prefix + PREFIX) : prefix;
}
