import assert from "node:assert/strict";
import { afford } from "./fixtures.ts";
import { nameAfter } from "../launch/ollama/set_up.ts";

/** Runs `afford ollama tiny` against an Ollama whose pull reports this. Gives the run, and the stored default. */
async function pullWith(...reports) {
  const replies = {
    "/api/version": '{"version":"0.24.0"}',
    "/api/tags": '{"models":[]}',
    "/api/pull": reports.map((report) => `${JSON.stringify(report)}\n`).join(""),
  };
  const address = { hostname: "127.0.0.1", port: 0, onListen() {} };
  await using server = Deno.serve(address, ({ url }) => new Response(replies[new URL(url).pathname]));
  const home = await Deno.makeTempDir();
  const run = await afford(["ollama", "tiny"], { env: { AFFORD_HOME: home, OLLAMA_HOST: `:${server.addr.port}` } });
  const stored = await Deno.readTextFile(`${home}/default_model`).catch(() => undefined);
  await Deno.remove(home, { recursive: true });
  return { ...run, stored };
}

const HALF_WAY = { status: "pulling abc", completed: 2e6, total: 4e6 };

Deno.test("a pulled model becomes the default, and its progress is shown", async () => {
  const { code, stderr, stored } = await pullWith(HALF_WAY, { status: "success" });
  assert.deepEqual([code, stored], [0, "tiny\n"]);
  assert.match(stderr, /2 of 4 MB/);
});

Deno.test("a pull that fails names the cause and leaves the default alone", async () => {
  const { code, stderr, stored } = await pullWith(HALF_WAY, { error: "no space left on device" });
  assert.deepEqual([code, stored], [2, undefined]);
  assert.match(stderr, /no space left on device/);
});

Deno.test("a model from the hub is named after its repository", () => {
  assert.deepEqual(["Lab/Tiny-1B", "Lab/Tiny-1B-GGUF:Q8_0"].map(nameAfter), ["tiny-1b", "tiny-1b:q8_0"]);
});
