import { join } from "node:path";
import { InputError } from "../../intents/errors.ts";
import { toJson } from "../../system/terminal.ts";
import type { EvaluateOptions } from "../runner/evaluate.ts";
import { isBuiltIn, loadSuite } from "../runner/experiment.ts";
import { readRecording } from "../runner/recording.ts";
import { writeWhole } from "./files.ts";
import { allCommits, claimFolder, usualFolder } from "./folder.ts";
import { writeResults, type WrittenResults } from "./outputs.ts";
import { collate, FILES, mismatch, readResults, type Shard, WHOLE } from "./results.ts";

type Part = ReturnType<typeof readResults> & { readonly folder: string };

/** Joins the shards of one run. It refuses mixed settings, and names any shard that is missing or unfinished. */
export async function merge(
  folders: readonly string[],
  { out, mixCommits }: Pick<EvaluateOptions, "out" | "mixCommits"> = {},
): Promise<WrittenResults> {
  const shards = folders.map((folder) => ({ folder, ...readResults(folder) }));
  const [first] = shards;
  if (!first) throw new InputError("Give the folders of the shards to merge.");
  const { index, count } = first.manifest.shard;
  for (const { folder, manifest } of shards) {
    const difference = mismatch(first.manifest, { ...manifest, shard: { ...manifest.shard, index } });
    if (difference) {
      throw new InputError(`${first.folder} and ${folder} are not shards of one run. They differ in ${difference}.`);
    }
    if (manifest.commit !== first.manifest.commit && !mixCommits) {
      throw new InputError(
        `${first.folder} and ${folder} differ in commit (${first.manifest.commit} and ${manifest.commit}). ` +
          "Run one again or, if the change does not bear on them, add --mix-commits.",
      );
    }
  }
  const faults = Array.from({ length: count }, (_, i) => faultOf({ index: i + 1, count }, shards) ?? []).flat();
  if (faults.length > 0) throw new InputError(faults.join("\n"));

  const commit = allCommits(shards.map(({ manifest }) => manifest.commit));
  const manifest = { ...first.manifest, commit, shard: WHOLE }, folder = out ?? usualFolder(manifest);
  using _claim = claimFolder(folder, manifest, mixCommits);
  const replies = [folder, ...folders].flatMap((source) => readRecording(join(source, FILES.recording)));
  const lines = new Set(replies.map((entry) => `${toJson(entry)}\n`));
  if (lines.size > 0) writeWhole(join(folder, FILES.recording), [...lines].join(""));
  // A folder of results never decides what code is run, so a user's own suite gets the plain summary.
  const suite = isBuiltIn(manifest.suite) ? await loadSuite(manifest.suite) : undefined;
  return await writeResults(folder, collate(manifest, shards.flatMap(({ episodes }) => episodes)), suite);
}

/** What keeps one part of a run from being merged, if anything does. */
function faultOf({ index, count }: Shard, shards: readonly Part[]): string | undefined {
  const [shard, second] = shards.filter(({ manifest }) => manifest.shard.index === index);
  const name = `Shard ${index}/${count}`;
  if (!shard) return `${name} is missing: run it, or add its folder.`;
  if (second) return `${name} is given twice, as ${shard.folder} and ${second.folder}: leave one out.`;
  if (shard.missing.length === 0) return undefined;
  return `${name} lacks ${shard.missing.length} episodes: run it again with --out ${shard.folder}`;
}
