import { InputError } from "../../intents/errors.ts";
import type { HubFile } from "./hub.ts";

/** The files of a repository that make up one model. */
export type Weights =
  | { readonly format: "gguf"; readonly files: readonly HubFile[] }
  | { readonly format: "safetensors"; readonly files: readonly HubFile[]; readonly config: HubFile };

const PREFERRED_QUANTISATIONS = ["Q4_K_M", "Q8_0"];
const SAFETENSORS = /^model(-\d+-of-\d+)?\.safetensors$/;
const SETTINGS = /^[\w.-]+\.json$|^tokenizer\.model$|^chat_template\.jinja$/;
/** Vision projectors are no language models, and Ollama cannot read a GGUF file that is split. */
const UNUSABLE_GGUF = /mmproj|-\d+-of-\d+\.gguf$/i;

/** Prefers a GGUF file, which needs no converting. `quantisation` picks one by the end of its name. */
export function chooseWeights(repository: string, files: readonly HubFile[], quantisation?: string): Weights {
  const ggufs = files.filter(({ path }) => path.endsWith(".gguf") && !UNUSABLE_GGUF.test(path));
  if (ggufs.length > 0) return { format: "gguf", files: [chooseGguf(repository, ggufs, quantisation)] };
  if (quantisation) throw new InputError(`${repository} has no GGUF file to choose. Leave out ":${quantisation}".`);

  const config = files.find(({ path }) => path === "config.json");
  const shards = files.filter(({ path }) => SAFETENSORS.test(path));
  if (!config || shards.length === 0) {
    throw new InputError(
      `${repository} has neither a whole GGUF file nor safetensors weights with a config.json. ` +
        "Choose a repository that has one of them.",
    );
  }
  return { format: "safetensors", config, files: [...files.filter(({ path }) => SETTINGS.test(path)), ...shards] };
}

function chooseGguf(repository: string, ggufs: readonly HubFile[], quantisation?: string): HubFile {
  const named = (ending: string): HubFile | undefined =>
    ggufs.find(({ path }) => ["-", ".", "_"].some((mark) => endsWith(mark + path, `${mark}${ending}.gguf`)));
  const only = ggufs.length === 1 ? ggufs[0] : undefined;
  const chosen = quantisation ? named(quantisation) : PREFERRED_QUANTISATIONS.map(named).find(Boolean) ?? only;
  if (chosen) return chosen;
  throw new InputError(
    `Choose a file with --from-hub ${repository}:QUANTISATION, where QUANTISATION ends the name of one of: ` +
      ggufs.map(({ path }) => path.replace(/\.gguf$/, "")).join(", "),
  );
}

const endsWith = (text: string, ending: string): boolean => text.toLowerCase().endsWith(ending.toLowerCase());
