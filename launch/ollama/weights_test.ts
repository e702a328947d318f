import assert from "node:assert/strict";
import { chooseWeights } from "./weights.ts";

const choose = (paths, quantisation) =>
  chooseWeights("lab/tiny", paths.map((path) => ({ path })), quantisation).files.map(({ path }) => path);

Deno.test("every shard and setting of a safetensors model is taken, and nothing else", () => {
  const needed = [
    "config.json",
    "tokenizer.model",
    "model-00001-of-00002.safetensors",
    "model-00002-of-00002.safetensors",
  ];
  assert.deepEqual(choose([...needed, "README.md", "consolidated.safetensors", "../other.json"]), needed);
});

Deno.test("one GGUF file is taken: the one asked for, else the usual one, else the only one", () => {
  const paths = ["mmproj-Q4_K_M.gguf", "tiny-bf16.gguf", "tiny-f16.gguf", "tiny-Q8_0.gguf", "tiny.q4_k_m.gguf"];
  assert.deepEqual(choose(paths, "F16"), ["tiny-f16.gguf"]);
  assert.deepEqual(choose(paths), ["tiny.q4_k_m.gguf"]);
  assert.deepEqual(choose(["tiny-f16.gguf"]), ["tiny-f16.gguf"]);
});

Deno.test("a choice that cannot be made is refused with the valid ones", () => {
  assert.throws(() => choose(["tiny-f16.gguf", "tiny-Q2_K.gguf"]), /tiny-f16, tiny-Q2_K/);
  assert.throws(() => choose(["tiny-f16.gguf"], "Q8_0"), /tiny-f16/);
  assert.throws(() => choose(["config.json", "model.safetensors"], "Q8_0"), /no GGUF file/);
  assert.throws(() => choose(["config.json", "pytorch_model.bin", "tiny-00001-of-00002.gguf"]), /neither/);
});
