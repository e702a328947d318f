import type { Arm } from "../../arm/arm.ts";
import { packagesOf } from "../../arm/urdf/packages.ts";
import { unknownLinksOf } from "../../arm/urdf/unknown_links.ts";
import { InputError, quoteAll } from "../../intents/errors.ts";
import type { Profile } from "./profile.ts";

export const HOW_TO_GET_PACKAGES = "`ros2 pkg prefix --share NAME` on the robot's machine shows a package's folder. " +
  "Copy it to this machine if that is another.";

export const builtInNote = (links: readonly string[]): string =>
  `Built-in bounds of the maker's meshes stand for ${quoteAll(links)}. If yours differ, give them under \`packages\`.`;

/** A URDF says where a link's joints are, but only its shapes say how far it bulges. */
export function checkLinkShapes({ hardware }: Pick<Profile, "hardware">, { urdf, spec }: Arm): void {
  if (!hardware) return;
  const unknown = unknownLinksOf(urdf, spec);
  if (unknown.length === 0) return;
  const packages = [...packagesOf(unknown.flatMap(({ meshes }) => meshes)).keys()];
  const bare = unknown.filter(({ meshes }) => meshes.length === 0).map(({ name }) => name);
  const entries = packages.map((name) => `${JSON.stringify(name)}: FOLDER`).join(", ");
  throw new InputError(
    [
      `The shapes of ${quoteAll(unknown.map(({ name }) => name))} are not known, and hardware is not moved on a guess.`,
      packages.length > 0 && `Give the profile their meshes, as \`packages: { ${entries} }\`. ${HOW_TO_GET_PACKAGES}`,
      bare.length > 0 && `The URDF has no <collision> for ${quoteAll(bare)}: add one there.`,
      "Or measure boxes that hold each link, and list them under `link_boxes`.",
    ].filter(Boolean).join(" "),
  );
}
