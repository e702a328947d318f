/**
 * Adds SmolLM3-3B to Ollama as `smollm3`, in q8_0 and with thinking off. Ollama can run this architecture but cannot
 * convert it, so it is converted here.
 *
 *     deno run -A tests/stack/tools/smollm3.ts
 * @module
 */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../intents/errors.ts";
import { downloadHubFile, listHubFiles } from "../../../launch/ollama/hub.ts";
import { createModel, downloadFolder, setUpModel } from "../../../launch/ollama/models.ts";
import { chooseWeights } from "../../../launch/ollama/weights.ts";
import { value, writeGguf } from "./gguf.ts";
import { readSafetensors, type StoredTensor } from "./safetensors.ts";

const REPOSITORY = "HuggingFaceTB/SmolLM3-3B";
const MODEL = "smollm3";
const END_OF_TURN = "<|im_end|>";
const MOSTLY_Q8_0 = 7;
const TOKEN_TYPE = { normal: 1, control: 3, userDefined: 4, unused: 5 };

/** The model's own chat template in its no-think mode, less today's date, which would change its answers daily. */
const ASSISTANT = "<|im_start|>assistant\n<think>\n\n</think>\n";
const TEMPLATE = [
  "<|im_start|>system\n## Metadata\n\nKnowledge Cutoff Date: June 2025\nReasoning Mode: /no_think\n\n",
  "## Custom Instructions\n\n{{ .System }}\n\n{{ range .Messages }}",
  `{{ if eq .Role "user" }}<|im_start|>user\n{{ .Content }}${END_OF_TURN}\n`,
  `{{ else if eq .Role "assistant" }}${ASSISTANT}{{ .Content }}${END_OF_TURN}\n`,
  `{{ end }}{{ end }}${ASSISTANT}`,
].join("");

const GGUF_NAMES = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  "input_layernorm": "attn_norm",
  "post_attention_layernorm": "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

const configSchema = z.object({
  num_hidden_layers: z.int(),
  max_position_embeddings: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rope_theta: z.number(),
  rms_norm_eps: z.number(),
  vocab_size: z.int(),
});
type Config = z.infer<typeof configSchema>;

const tokenizerSchema = z.object({
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.tuple([z.string(), z.string()])) }),
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
});

const headSize = (config: Config): number => config.hidden_size / config.num_attention_heads;

function modelMetadata(config: Config): Record<string, Uint8Array> {
  return {
    "general.architecture": value.string("smollm3"),
    "general.file_type": value.uint32(MOSTLY_Q8_0),
    "general.quantization_version": value.uint32(2),
    "smollm3.block_count": value.uint32(config.num_hidden_layers),
    "smollm3.context_length": value.uint32(config.max_position_embeddings),
    "smollm3.embedding_length": value.uint32(config.hidden_size),
    "smollm3.feed_forward_length": value.uint32(config.intermediate_size),
    "smollm3.attention.head_count": value.uint32(config.num_attention_heads),
    "smollm3.attention.head_count_kv": value.uint32(config.num_key_value_heads),
    "smollm3.rope.freq_base": value.float32(config.rope_theta),
    "smollm3.attention.layer_norm_rms_epsilon": value.float32(config.rms_norm_eps),
    "smollm3.vocab_size": value.uint32(config.vocab_size),
    "smollm3.rope.dimension_count": value.uint32(headSize(config)),
  };
}

function tokenizerMetadata(tokenizer: z.infer<typeof tokenizerSchema>, size: number): Record<string, Uint8Array> {
  const tokens = Array.from({ length: size }, (_, id) => ({ text: `[PAD${id}]`, type: TOKEN_TYPE.unused }));
  for (const [text, id] of Object.entries(tokenizer.model.vocab)) tokens[id] = { text, type: TOKEN_TYPE.normal };
  for (const { id, content, special } of tokenizer.added_tokens) {
    tokens[id] = { text: content, type: special ? TOKEN_TYPE.control : TOKEN_TYPE.userDefined };
  }
  return {
    "tokenizer.ggml.model": value.string("gpt2"),
    "tokenizer.ggml.pre": value.string("smaug-bpe"),
    "tokenizer.ggml.tokens": value.strings(tokens.map(({ text }) => text)),
    "tokenizer.ggml.token_type": value.int32s(tokens.map(({ type }) => type)),
    "tokenizer.ggml.merges": value.strings(tokenizer.model.merges.map((pair) => pair.join(" "))),
    "tokenizer.ggml.eos_token_id": value.uint32(tokens.findIndex(({ text }) => text === END_OF_TURN)),
    "tokenizer.ggml.add_bos_token": value.boolean(false),
  };
}

function toGgufTensor(tensor: StoredTensor, config: Config): StoredTensor {
  const name = Object.entries(GGUF_NAMES).reduce((name, [from, to]) => name.replace(from, to), tensor.name);
  const isRotary = /attn_[qk]\./.test(name);
  return { name, shape: tensor.shape, read: () => isRotary ? interleaveHalves(tensor.read(), config) : tensor.read() };
}

/** Within a head, transformers rotates row i with row i + half, and GGUF rotates neighbouring rows. */
function interleaveHalves(weights: Float32Array, config: Config): Float32Array {
  const [columns, head] = [config.hidden_size, headSize(config)];
  const result = new Float32Array(weights.length);
  for (let row = 0; row < weights.length / columns; row++) {
    const inHead = row % head;
    const source = row - inHead + Math.floor(inHead / 2) + (inHead % 2) * head / 2;
    result.set(weights.subarray(source * columns, (source + 1) * columns), row * columns);
  }
  return result;
}

async function convertAndImport(url: URL): Promise<void> {
  const folder = downloadFolder(REPOSITORY);
  const paths = new Map<string, string>();
  for (const file of chooseWeights(REPOSITORY, await listHubFiles(REPOSITORY)).files) {
    paths.set(file.path, await downloadHubFile(file, folder));
  }
  const readJson = (name: string): unknown => JSON.parse(Deno.readTextFileSync(paths.get(name)!));
  const config = configSchema.parse(readJson("config.json"));
  const tokenizer = tokenizerSchema.parse(readJson("tokenizer.json"));
  const tensors = [...paths].filter(([name]) => name.endsWith(".safetensors"))
    .flatMap(([, path]) => readSafetensors(path))
    .map((tensor) => toGgufTensor(tensor, config));

  console.error("Converting the weights to GGUF.");
  const gguf = join(folder, "smollm3.gguf");
  await writeGguf(gguf, { ...modelMetadata(config), ...tokenizerMetadata(tokenizer, config.vocab_size) }, tensors);
  await createModel(url, { "smollm3.gguf": gguf }, {
    model: MODEL,
    template: TEMPLATE,
    parameters: { stop: [END_OF_TURN] },
  });
  await rm(folder, { recursive: true });
}

try {
  await setUpModel(MODEL, convertAndImport);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  console.error(error.message);
  Deno.exit(2);
}
