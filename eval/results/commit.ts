import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../deno.json" with { type: "json" };
import { digestOf } from "./results.ts";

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
