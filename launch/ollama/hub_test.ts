import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { downloadHubFile, listHubFiles } from "./hub.ts";

const WEIGHTS = "0123456789";
const TREE = [
  { type: "directory", path: "onnx", size: 0, oid: "00" },
  // As `git hash-object` gives it for "{}".
  { type: "file", path: "config.json", size: 2, oid: "9e26dfeeb6e641a33dae4961196235bdb965b21b" },
  {
    type: "file",
    path: "model.gguf",
    size: 10,
    oid: "11",
    lfs: { oid: createHash("sha256").update(WEIGHTS).digest("hex") },
  },
];

function fakeHub(contents) {
  const folder = Deno.makeTempDirSync();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    if (url.endsWith("/api/models/lab/tiny/tree/main")) return Response.json(TREE);
    const content = contents[url.split("/lab/tiny/resolve/main/")[1]];
    return new Response(content, { status: content === undefined ? 404 : 200 });
  });
  return {
    folder,
    list: (repository = "lab/tiny") => listHubFiles(repository, `http://127.0.0.1:${server.addr.port}`),
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      Deno.removeSync(folder, { recursive: true });
    },
  };
}

Deno.test("small and large files are downloaded once", async () => {
  const contents = { "config.json": "{}", "model.gguf": WEIGHTS };
  await using hub = fakeHub(contents);
  const files = await hub.list();
  const read = () => Array.fromAsync(files, async (file) => Deno.readTextFile(await downloadHubFile(file, hub.folder)));
  assert.deepEqual(await read(), ["{}", WEIGHTS]);
  delete contents["model.gguf"];
  assert.deepEqual(await read(), ["{}", WEIGHTS]);
});

Deno.test("a file that is short, long or altered is not kept", async () => {
  for (const [content, message] of [["01234", /only 5 of/], [`${WEIGHTS}!`, /more than/], ["9876543210", /hash/]]) {
    await using hub = fakeHub({ "model.gguf": content });
    const [, weights] = await hub.list();
    await assert.rejects(downloadHubFile(weights, hub.folder), { name: "InputError", message });
    assert.deepEqual([...Deno.readDirSync(hub.folder)], []);
  }
});

Deno.test("an unknown or malformed repository is refused with the cure", async () => {
  await using hub = fakeHub({});
  await assert.rejects(hub.list("lab/absent"), { name: "InputError", message: /HTTP 404.*Check the name/ });
  await assert.rejects(hub.list("../tiny"), { name: "InputError", message: /OWNER\/NAME/ });
});
