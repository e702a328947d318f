import { createHash } from "node:crypto";
import { z } from "zod";
import type { Profile } from "../../bridge/profile/profile.ts";
import { fromJson } from "../../bridge/rosbridge/protocol.ts";
import type { Id } from "../../intents/scene.ts";
import { loadHomeFile, saveHomeFile } from "../../system/home.ts";
import { CheckpointFile } from "./checkpoint_file.ts";

const emptiedSchema = z.array(z.tuple([z.string(), z.number()]));

function fileOf({ name, url }: Profile, folder: string): string {
  return `${folder}/${createHash("sha256").update(`${name}\n${url}`).digest("hex").slice(0, 16)}.json`;
}

/** A robot's notes under `AFFORD_HOME`. Only its driver may write them, since a watcher sees less than it knows. */
export async function checkpointsOf(
  profile: Profile,
  access: { writable: boolean },
): Promise<{ handCheckpoint?: CheckpointFile; tableCheckpoint?: CheckpointFile }> {
  // A simulator that ends with this process leaves nothing to take note of.
  if (profile.identity !== undefined) return {};
  const noteIn = (folder: string) => CheckpointFile.open(fileOf(profile, folder), access);
  const handCheckpoint = await noteIn("holding"), tableCheckpoint = await noteIn("tables");
  // Only this note tells that an emptied container has been filled again. A full disk still lets a file be removed.
  tableCheckpoint.onLost = () => saveHomeFile(fileOf(profile, "emptied"), undefined).catch(() => {});
  return { handCheckpoint, tableCheckpoint };
}

/** When each container was last said to be empty. A word that cannot be read was not given, which is the safe side. */
export async function whenEmptied(profile: Profile): Promise<Map<Id, number>> {
  return new Map(fromJson(emptiedSchema, await loadHomeFile(fileOf(profile, "emptied")).catch(() => undefined)));
}

/** It has a file of its own, so that a driver that is connected neither misses it nor writes over it. */
export async function noteEmptied(profile: Profile, containers: readonly Id[]): Promise<void> {
  const times = new Map([...await whenEmptied(profile), ...containers.map((id) => [id, Date.now()] as const)]);
  await saveHomeFile(fileOf(profile, "emptied"), JSON.stringify([...times]));
}
