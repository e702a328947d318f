import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { InputError } from "../../intents/errors.ts";
import { onFile } from "../../system/file_errors.ts";
import { toJson } from "../../system/terminal.ts";
import { writeWhole } from "./files.ts";
import { digestOf, FILES, hasResults, type Manifest, mismatch, readResults } from "./results.ts";

/** Where a run goes without `--out`: to the same run if that was left unfinished, and otherwise to a new folder. */
export function usualFolder(manifest: Manifest): string {
  const stem = join("results", `${manifest.suite}-${digestOf(manifest).slice(0, 6)}`);
  for (let repeat = 1;; repeat++) {
    const folder = repeat === 1 ? stem : `${stem}-${repeat}`;
    if (!hasResults(folder) || readResults(folder).missing.length > 0) return folder;
  }
}

/** Takes a folder for a run until the result is disposed of. It must be free, or hold a part of the same run. */
export function claimFolder(folder: string, manifest: Manifest, mixCommits = false): Disposable {
  using held = new DisposableStack();
  const stranger = Object.values(FILES).find((name) => existsSync(join(folder, name)));
  if (stranger && !hasResults(folder)) {
    throw new InputError(`${folder}: holds a ${stranger} that is not from a run. Choose another --out.`);
  }
  if (!held.use(openLock(folder)).tryLockSync(true)) {
    throw new InputError(`${folder}: another run is writing there. Wait for it, or choose another --out.`);
  }
  const commit = allCommits([...earlierCommit(folder, manifest, mixCommits), manifest.commit]);
  writeWhole(join(folder, FILES.manifest), `${toJson({ ...manifest, commit }, 2)}\n`);
  return held.move();
}

/** The code that made the episodes in a folder, if it has any. They are refused unless a run can go on from them. */
function earlierCommit(folder: string, manifest: Manifest, mixCommits: boolean): string[] {
  const { manifest: earlier, episodes } = hasResults(folder) ? readResults(folder) : { episodes: [] };
  if (!earlier || episodes.length === 0) return [];
  // More seeds add to a run.
  const difference = mismatch({ ...earlier, seeds: Math.max(earlier.seeds, manifest.seeds) }, manifest);
  if (difference) {
    throw new InputError(`${folder}: holds another run. The two differ in ${difference}. Choose another --out.`);
  }
  if (earlier.commit === manifest.commit || mixCommits) return [earlier.commit];
  throw new InputError(
    `${folder}: holds episodes of other code (${earlier.commit}; this is ${manifest.commit}). ` +
      "Choose another --out or, if the change does not bear on them, add --mix-commits.",
  );
}

/** The system drops the lock when its holder dies, so a kill leaves nothing to clean up. */
function openLock(folder: string): Deno.FsFile {
  return onFile(folder, "written", () => {
    Deno.mkdirSync(folder, { recursive: true });
    return Deno.openSync(join(folder, ".lock"), { create: true, write: true });
  }, "Choose another --out.");
}

let known: string | undefined;

/** The code that is running: its commit, with a digest of any edits, or its version where it is no checkout. */
export const currentCommit = (): string => known ??= askGit();

/** The code of results that several commits had a part in. */
export const allCommits = (commits: readonly string[]): string =>
  [...new Set(commits.flatMap((commit) => commit.split(" + ")))].join(" + ");

function askGit(): string {
  const root = import.meta.dirname && join(import.meta.dirname, "../..");
  const git = (...args: string[]) =>
    root && existsSync(join(root, ".git")) && spawnSync("git", args, { cwd: root, encoding: "utf8" }).stdout;
  const commit = git("rev-parse", "HEAD");
  if (!commit) return `version ${manifest.version}, commit unknown`;
  const edits = git("diff", "HEAD", "--", "*.ts", "deno.json", "deno.lock");
  return commit.trim() + (edits ? ` with edits ${digestOf(edits).slice(0, 8)}` : "");
}
