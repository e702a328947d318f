import { createHash } from "node:crypto";
import { createWriteStream, existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { InputError, messageOf } from "../../intents/errors.ts";
import { TransferProgress } from "./progress.ts";

const REPOSITORY = /^\w[\w.-]*\/\w[\w.-]*$/;
const objectId = z.string().regex(/^[0-9a-f]+$/);
const treeSchema = z.array(z.object({
  type: z.string(),
  path: z.string(),
  size: z.int().nonnegative(),
  oid: objectId,
  lfs: z.object({ oid: objectId }).nullish(),
}));

/** A file at the top of a Hugging Face repository. */
export type HubFile = z.infer<typeof treeSchema>[number] & { readonly repository: string; readonly url: string };

const hubEndpoint = (): string => (Deno.env.get("HF_ENDPOINT") || "https://huggingface.co").replace(/\/+$/, "");

export async function listHubFiles(repository: string, endpoint: string = hubEndpoint()): Promise<HubFile[]> {
  if (!REPOSITORY.test(repository)) {
    throw new InputError(`${JSON.stringify(repository)} is no Hugging Face repository. Write it as OWNER/NAME.`);
  }
  try {
    const tree = treeSchema.parse(await (await get(`${endpoint}/api/models/${repository}/tree/main`)).json());
    return tree.filter(({ type }) => type === "file").map((file) => ({
      ...file,
      repository,
      url: `${endpoint}/${repository}/resolve/main/${encodeURIComponent(file.path)}`,
    }));
  } catch (cause) {
    throw hubError(`Could not list ${repository}`, cause);
  }
}

/**
 * Downloads a file into a folder, unless it is there already, and returns its path. It is named by its hash, and gets
 * that name only when its size and hash are the ones that the hub lists.
 */
export async function downloadHubFile(file: HubFile, folder: string): Promise<string> {
  const expected = file.lfs?.oid ?? file.oid;
  const path = join(folder, expected);
  if (existsSync(path)) return path;

  const draft = `${path}.part`;
  // The hub lists a large file by its SHA-256, and a small one by its git object id.
  const hash = file.lfs ? createHash("sha256") : createHash("sha1").update(`blob ${file.size}\0`);
  let size = 0;
  using transfer = new TransferProgress();
  async function* checked(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
    for await (const chunk of chunks) {
      size += chunk.length;
      if (size > file.size) throw new Error(`more than its ${file.size} bytes came`);
      hash.update(chunk);
      transfer.update(file.path, size, file.size);
      yield chunk;
    }
    if (size < file.size) throw new Error(`only ${size} of its ${file.size} bytes came`);
    if (hash.digest("hex") !== expected) throw new Error("its hash is not the one that the hub lists");
  }
  try {
    await Deno.mkdir(folder, { recursive: true });
    const response = await get(file.url);
    await pipeline(checked(response.body!), createWriteStream(draft));
    await Deno.rename(draft, path);
    return path;
  } catch (cause) {
    await rm(draft, { force: true });
    throw hubError(`Could not download ${file.path} of ${file.repository}`, cause);
  }
}

async function get(url: string): Promise<Response> {
  const token = Deno.env.get("HF_TOKEN");
  const response = await fetch(url, { headers: token ? { authorization: `Bearer ${token}` } : {} });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new Error(`HTTP ${response.status}`, { cause: response.status });
}

function hubError(what: string, cause: unknown): InputError {
  const refused = cause instanceof Error && [401, 403, 404].includes(cause.cause as number);
  const cure = refused
    ? "Check the name. For a gated model, accept its terms on huggingface.co and set HF_TOKEN."
    : "Check the network and the free disk space, then run this again; finished files are kept.";
  return new InputError(`${what}: ${messageOf(cause)}. ${cure}`, { cause });
}
