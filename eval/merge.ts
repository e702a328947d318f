import { join } from "node:path";
import { InputError } from "../intents/errors.ts";
import { isBuiltIn, loadSuite } from "./experiment.ts";
import { claimFolder, usualFolder } from "./folder.ts";
import { type Publication, publish } from "./outputs.ts";
import { readRecording } from "./recording.ts";
import { collate, FILES, mismatch, readResults, WHOLE, writeWhole } from "./results.ts";

/** Joins the shards of one run. It refuses mixed settings, and names any shard that is missing or unfinished. */
export async function merge(folders: readonly string[], out?: string): Promise<Publication> {
  const shards = folders.map((folder) => ({ folder, ...readResults(folder) }));
  const [first] = shards;
  if (!first) throw new InputError("Give the folders of the shards to merge.");
  const { count } = first.manifest.shard;
  for (const { folder, manifest } of shards) {
    const difference = mismatch(first.manifest, {
      ...manifest,
      shard: { ...manifest.shard, index: first.manifest.shard.index },
    });
    if (difference) {
      throw new InputError(`${first.folder} and ${folder} are not shards of one run. They differ in ${difference}.`);
    }
  }
  const faults = Array.from({ length: count }, (_, i) => i + 1).flatMap((index) => {
    const [shard, second] = shards.filter(({ manifest }) => manifest.shard.index === index);
    if (!shard) return `Shard ${index}/${count} is missing: run it, or add its folder.`;
    if (second) {
      return `Shard ${index}/${count} is given twice, as ${shard.folder} and ${second.folder}: leave one out.`;
    }
    if (shard.missing.length === 0) return [];
    return `Shard ${index}/${count} lacks ${shard.missing.length} episodes: run it again with --out ${shard.folder}`;
  });
  if (faults.length > 0) throw new InputError(faults.join("\n"));

  const manifest = { ...first.manifest, shard: WHOLE }, folder = out ?? usualFolder(manifest);
  using _claim = claimFolder(folder, manifest);
  const replies = [folder, ...folders].flatMap((source) => readRecording(join(source, FILES.recording)));
  const lines = new Set(replies.map((entry) => `${JSON.stringify(entry)}\n`));
  if (lines.size > 0) writeWhole(join(folder, FILES.recording), [...lines].join(""));
  // A folder of results never decides what code is run, so a user's own suite gets the plain summary.
  const suite = isBuiltIn(manifest.suite) ? await loadSuite(manifest.suite) : undefined;
  return await publish(folder, collate(manifest, shards.flatMap(({ episodes }) => episodes)), suite);
}
