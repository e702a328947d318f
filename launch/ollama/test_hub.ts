import { createHash } from "node:crypto";

/** A stand-in for Hugging Face, on loopback, where every repository holds these files. */
export function fakeHub(files: Readonly<Record<string, Uint8Array<ArrayBuffer> | string>>) {
  const tree = Object.entries(files).map(([path, content]) => {
    const oid = createHash("sha256").update(content).digest("hex");
    return { type: "file", path, size: new Blob([content]).size, oid, lfs: { oid } };
  });
  const downloaded: string[] = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, ({ url }) => {
    const path = url.split("/resolve/main/")[1];
    if (path === undefined) return Response.json(tree);
    downloaded.push(path);
    return new Response(files[path]);
  });
  return {
    endpoint: `http://127.0.0.1:${server.addr.port}`,
    downloaded,
    [Symbol.asyncDispose]: () => server.shutdown(),
  };
}
