import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

Deno.test("a shard with an openai: model has one worker and starts no Ollama", async () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  // The only program on the PATH prints its arguments.
  Deno.writeTextFileSync(join(folder.path, "deno"), '#!/bin/sh\necho "$@"\n', { mode: 0o755 });
  const { code, stdout, stderr } = await new Deno.Command("/bin/bash", {
    args: [join(import.meta.dirname!, "slurm.sh"), "sweep", "paper", "--model", "openai:tiny"],
    env: { PATH: folder.path, SLURM_ARRAY_TASK_ID: "2", SHARDS: "3", SLURM_CPUS_PER_TASK: "4" },
    clearEnv: true,
  }).output();
  assert.equal(code, 0, new TextDecoder().decode(stderr));
  assert.equal(
    new TextDecoder().decode(stdout),
    "task --quiet eval --workers 1 paper --model openai:tiny --shard 2/3 --out sweep/shard-2\n",
  );
});
