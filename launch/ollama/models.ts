import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import type { CreateRequest, ProgressResponse } from "ollama/browser";
import { accepted, findModel, listModels, ollamaClient } from "../../agent/models/ollama/client.ts";
import { ollamaUrl } from "../../agent/models/ollama/host.ts";
import { provider } from "../../agent/models/ollama/provider.ts";
import { InputError, messageOf } from "../../intents/errors.ts";
import { homePath, setDefaultModel, setDefaultVisionModel } from "../../system/home.ts";
import { openVisionModel } from "../task/vision_model.ts";
import { giveTemplate, publishedTemplate } from "./chat_template.ts";
import { downloadHubFile, type HubFile, listHubFiles } from "./hub.ts";
import { TransferProgress } from "./progress.ts";
import { ensureOllama } from "./server.ts";
import { chooseWeights } from "./weights.ts";

const MODEL_NAME = /^\w[\w./:-]*$/;

/** Has an Ollama running, calls `get` unless it has the model, checks the model, and makes it the user's default. */
export async function setUpModel(
  model: string,
  get: (url: URL) => Promise<void>,
  { vision }: { readonly vision?: true | undefined } = {},
): Promise<void> {
  if (!MODEL_NAME.test(model) || model === "none") {
    throw new InputError(
      `${JSON.stringify(model)} cannot name a model. Write NAME or NAME:TAG, as in qwen3:4b-instruct.`,
    );
  }
  const url = ollamaUrl();
  await ensureOllama(url);
  const isThere = async () => findModel(await listModels(url), model) !== undefined;
  const wasThere = await isThere();
  try {
    if (wasThere) console.error(`It has a model ${model} already; nothing is downloaded.`);
    else await get(url);
    console.error(`Checking ${model}.`);
    await (vision ? openVisionModel(model) : provider(model, { skipPassedCheck: true, textOnly: true }));
  } catch (error) {
    if (!wasThere && await isThere().catch(() => false)) await remove(url, model);
    throw error;
  }
  await (vision ? setDefaultVisionModel : setDefaultModel)(model);
  console.log(`${model} is ready, and is now your default ${vision ? "vision model" : "model"}.`);
}

async function remove(url: URL, model: string): Promise<void> {
  await ollamaClient(url).delete({ model }).then(
    () => console.error(`Removed ${model} from Ollama again.`),
    (error) => console.error(`Could not remove ${model} from Ollama: ${messageOf(error)}.`),
  );
}

/** The name that a model from Hugging Face gets when the user gives none. */
export const nameAfter = (hubId: string): string =>
  hubId.replace(/^.*\//, "").replace(/-gguf(?=:|$)/i, "").toLowerCase();

/** Where the files of a repository wait until Ollama has them. */
export const downloadFolder = (repository: string): string => homePath("downloads", repository.replace("/", "--"));

/** Gets a model from Ollama's own registry. */
export async function pullModel(url: URL, model: string): Promise<void> {
  try {
    await showProgress(await ollamaClient(url).pull({ model, stream: true }));
  } catch (cause) {
    const cure = "Check the name and the network, or get a model from Hugging Face with --from-hub OWNER/NAME.";
    throw new InputError(`Ollama could not pull ${model}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

/** Gets a model from Hugging Face. `id` is OWNER/NAME, or OWNER/NAME:QUANTISATION to choose among GGUF files. */
export async function importFromHub(url: URL, model: string, id: string): Promise<void> {
  const [repository = "", quantisation] = id.split(":");
  const weights = chooseWeights(repository, await listHubFiles(repository), quantisation);
  const folder = downloadFolder(repository);
  if (weights.format === "safetensors") await checkArchitecture(url, model, weights.config, folder);

  const template = await publishedTemplate(weights, (file) => downloadHubFile(file, folder));
  if (template === "") {
    await rm(folder, { recursive: true });
    throw new InputError(
      `${repository} has no chat template, so it cannot be given a system message or examples. ` +
        "Choose an instruct or chat version of the model.",
    );
  }

  const files: Record<string, string> = {};
  for (const file of weights.files) files[file.path] = await downloadHubFile(file, folder);
  await createModel(url, files, { model, ...(weights.format === "safetensors" && { quantize: "q8_0" }) });
  await rm(folder, { recursive: true });
  if (template !== undefined) await giveTemplate(url, model, template);
}

/** Makes a model of files, given as the path on this machine for each name that Ollama is to see. */
export async function createModel(url: URL, paths: Record<string, string>, request: CreateRequest): Promise<void> {
  try {
    console.error(`Importing ${request.model} into Ollama.`);
    const withFiles = { ...request, files: await uploadAll(url, paths), stream: true as const };
    await showProgress(await ollamaClient(url).create(withFiles));
  } catch (cause) {
    const cure = "Check the free disk space, or choose another model.";
    throw new InputError(`Ollama could not import ${request.model}: ${messageOf(cause)}. ${cure}`, { cause });
  }
}

/**
 * Which architectures Ollama can convert depends on its version, so it is asked, before gigabytes are downloaded: an
 * import without weights always fails, but for a different reason once the architecture has been accepted.
 */
async function checkArchitecture(url: URL, model: string, config: HubFile, folder: string): Promise<void> {
  const path = await downloadHubFile(config, folder);
  const reason = await uploadAll(url, { "config.json": path, "model.safetensors": path })
    .then((files) => ollamaClient(url).create({ model, files } as CreateRequest & { stream?: false }))
    .then(() => "", messageOf);
  if (!reason.includes("unsupported architecture")) return;
  const cure = reason.includes("SmolLM3")
    ? "In a checkout of afford, `deno run -A tests/stack/tools/smollm3.ts` converts SmolLM3-3B and adds it as smollm3."
    : "Choose a repository with a GGUF file of it; their names mostly end in -GGUF.";
  throw new InputError(`Ollama cannot import the safetensors of ${config.repository}: ${reason}. ${cure}`);
}

async function uploadAll(url: URL, paths: Record<string, string>): Promise<Record<string, string>> {
  const digests: Record<string, string> = {};
  for (const [name, path] of Object.entries(paths)) digests[name] = await upload(url, path);
  return digests;
}

async function upload(url: URL, path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  const digest = `sha256:${hash.digest("hex")}`;
  const blob = `${url.href.replace(/\/$/, "")}/api/blobs/${digest}`;
  if ((await fetch(blob, { method: "HEAD" })).ok) return digest;
  const response = await accepted(await fetch(blob, { method: "POST", body: (await Deno.open(path)).readable }));
  await response.body?.cancel();
  return digest;
}

async function showProgress(reports: AsyncIterable<ProgressResponse>): Promise<void> {
  using transfer = new TransferProgress();
  for await (const { status, completed = 0, total = 0 } of reports) transfer.update(status, completed, total);
}
