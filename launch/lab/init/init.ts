import { findPackages, meshesIn } from "../../../arm/urdf/package_search.ts";
import { readProfile } from "../../../bridge/profile/profile.ts";
import { writeNewFile } from "../../../system/files.ts";
import { StopSignals } from "../../../system/signals.ts";
import { say } from "../../../system/terminal.ts";
import { alignmentDoubtOf, ownCameras } from "./camera_text.ts";
import { discover } from "./discovery.ts";
import { armDriveOf, gripperDriveOf } from "./drives.ts";
import { notesOnShapes } from "./geometry.ts";
import { profileText } from "./profile_text.ts";

/** Prints or saves a profile for the robot behind a rosbridge, and says what is left to do. */
export async function init(url: string, flags: { name?: string; arm?: string; save?: string; packages?: string[] }) {
  using stops = new StopSignals();
  const { name, arm, save, packages: folders } = flags;
  const found = await discover(url, stops.signal, arm), packages = findPackages(found.description.urdf, { folders });
  const text = profileText(found, name, packages, await meshesIn(packages, found.description.text));
  const { unmeasured } = readProfile(text, "The new profile");
  if (save === undefined) console.log(text.trimEnd());
  else writeNewFile(save, text);
  for (const [name, folder] of packages) say(`Found the meshes of ${name} in ${folder}.`);
  const { builtIn, lacking } = notesOnShapes(found, packages);
  const cure = "Then give it under `packages` in the profile, or to `init --packages FOLDER`.";
  for (const note of builtIn) say(note);
  if (lacking.length > 0) say([...lacking, cure].join(" "), "yellow");
  for (const { doubt } of [armDriveOf(found), gripperDriveOf(found)]) if (doubt) say(doubt, "yellow");
  const [camera] = ownCameras(found), unaligned = camera && alignmentDoubtOf(camera);
  if (unaligned && unmeasured.includes("perception.depth")) say(`${unaligned} Then run this again.`, "yellow");
  say(`Still to measure or choose: ${unmeasured.join(", ")}.`);
  say(`Edit what the profile marks, and then run: afford calibrate --robot ${save ?? "FILE"}`);
}
