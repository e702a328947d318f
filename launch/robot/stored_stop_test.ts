import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { StopFile } from "./stored_stop.ts";

Deno.test("a stop stays, with its reason, until it is lifted", async () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  const open = () => new StopFile(() => `${folder.path}/home/stop`);
  assert.equal(await open().read(), undefined);
  await open().set("Stopped by Ctrl-C");
  assert.match(await open().read(), /^Stopped by Ctrl-C/);
  await open().lift();
  assert.equal(await open().read(), undefined);
});

Deno.test("a stop that is empty, or that cannot be read, is set", async () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  Deno.writeTextFileSync(`${folder.path}/empty`, "");
  Deno.mkdirSync(`${folder.path}/folder`);
  Deno.symlinkSync("nowhere", `${folder.path}/dangling`);
  for (const name of ["empty", "folder", "dangling", "empty/stop"]) {
    assert.ok(await new StopFile(() => `${folder.path}/${name}`).read(), name);
  }
});
