import { Fault, InputError, messageOf } from "../intents/errors.ts";

/** By the error's code, or else its name. Deno's own words for the last would tell the user to allow everything. */
const CAUSES = new Map([
  ["ENOENT", "there is no such file or folder"],
  ["EISDIR", "it is a folder. Name a file in it"],
  ["EEXIST", "it exists already. Move it away, or give another name"],
  ["NotCapable", "afford may not open it. Name an ordinary file"],
]);

/** Why a user's file could not be read or written, without a full stop. */
export function whyFileFailed(error: unknown): string {
  if (!(error instanceof Error)) return messageOf(error);
  return CAUSES.get("code" in error ? String(error.code) : error.name) ?? error.message;
}

/** Works on a user's file, and makes a failure an `InputError` that names the file. */
export function onFile<T>(path: string, access: "read" | "written", work: () => T, cure = ""): T {
  try {
    return work();
  } catch (cause) {
    throw new InputError(`${path}: cannot be ${access}: ${whyFileFailed(cause)}. ${cure}`.trimEnd(), {
      code: access === "read" ? "unreadable_file" : "storage_failed",
      cause,
    });
  }
}

const ELSEWHERE = "or set AFFORD_HOME to another folder.";

/** What can be wrong with a stored file or folder, and the cure for it. */
const STORAGE_CAUSES = {
  locked: ["is locked by another program", "Let that program finish or close it, and try again."],
  read_only: ["is read-only", `Give this user the right to write it, ${ELSEWHERE}`],
  mounted_read_only: ["is on a read-only file system", `Mount it for writing, ${ELSEWHERE}`],
  forbidden: ["may not be read", `Give this user the right to read and write it, ${ELSEWHERE}`],
  damaged: ["is damaged, or is not afford's store", "Put a backup in its place, or move it away to start afresh."],
  full: ["cannot be written, because the disk is full", `Free some disk space, ${ELSEWHERE}`],
  newer: ["was written by a newer afford", `Upgrade afford, ${ELSEWHERE}`],
  not_a_file: ["is a folder or a special file, where afford keeps a plain file", `Move it away, ${ELSEWHERE}`],
  not_a_folder: [
    "cannot be used, because a file stands where afford needs a folder",
    `Move that file away, ${ELSEWHERE}`,
  ],
  hung: ["is on storage that does not answer", `Check the disk or the network share, ${ELSEWHERE}`],
  other: ["cannot be used", `Check the disk, ${ELSEWHERE}`],
} as const;

export type StorageCause = keyof typeof STORAGE_CAUSES;

/** Plain data, so that a worker can send it. */
export interface StorageProblem {
  readonly path: string;
  readonly cause: StorageCause;
  readonly detail?: string;
}

export class StorageFault extends Fault {
  constructor(readonly problem: StorageProblem) {
    const { path, cause, detail } = problem, [what, cure] = STORAGE_CAUSES[cause];
    super("storage_failed", `${path} ${what}${detail ? ` (${detail})` : ""}`, { cure });
  }
}

/** By the system's error code, or else the error's name. */
const SYSTEM_CAUSES = new Map<string, StorageCause>([
  ["EACCES", "read_only"],
  ["EPERM", "read_only"],
  ["EROFS", "mounted_read_only"],
  ["ENOSPC", "full"],
  ["EDQUOT", "full"],
  ["EISDIR", "not_a_file"],
  ["ENOTDIR", "not_a_folder"],
  ["EEXIST", "not_a_folder"],
  ["TimeoutError", "hung"],
]);

/** The fault that an error of the file system means for a stored path. */
export function storageFault(path: string, error: unknown, access: "read" | "write" = "write"): StorageFault {
  if (error instanceof StorageFault) return error;
  const { code, name = "" } = error as { code?: unknown; name?: string };
  const cause = SYSTEM_CAUSES.get(typeof code === "string" ? code : name);
  if (cause === undefined) return new StorageFault({ path, cause: "other", detail: messageOf(error) });
  return new StorageFault({ path, cause: cause === "read_only" && access === "read" ? "forbidden" : cause });
}

/** Before anything has moved, storage that cannot be used is a bad set-up. */
export function refuseStorage(error: unknown): never {
  throw error instanceof StorageFault ? new InputError(error.message, { code: "storage_failed", cause: error }) : error;
}
