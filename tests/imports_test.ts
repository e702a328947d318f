import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

const ROOT = join(import.meta.dirname, "..");

/** What each folder may import besides itself. `eval` and `launch` may use everything. */
const ALLOWED = {
  intents: [],
  arm: ["intents/"],
  bridge: ["intents/", "arm/"],
  agent: ["intents/"],
  sim: ["intents/", "arm/", "bridge/messages", "bridge/protocol", "bridge/loopback"],
};

Deno.test("imports point one way", () => {
  for (const [folder, allowed] of Object.entries(ALLOWED)) {
    const files = globSync(`${folder}/**/*.ts`, { cwd: ROOT }).filter((file) => !/(_test|\/test_\w+)\.ts$/.test(file));
    assert.ok(files.length > 0);
    for (const file of files) {
      const imports = Deno.readTextFileSync(join(ROOT, file)).matchAll(/(?:from |import\()"(\.[^"]+)"/g);
      const strays = imports.map(([, path]) => join(dirname(file), path))
        .filter((path) => ![`${folder}/`, ...allowed].some((start) => path.startsWith(start)));
      assert.deepEqual([...strays], [], `${file} imports against the direction`);
    }
  }
});
