import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { StopFile } from "./stored_stop.ts";

Deno.test("a stop stays, with its reason, until it is lifted", () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  const open = () => new StopFile(() => `${folder.path}/home/stop`);
  assert.equal(open().read(), undefined);
  open().set("Stopped by Ctrl-C");
  assert.match(open().read(), /^Stopped by Ctrl-C/);
  open().lift();
  assert.equal(open().read(), undefined);
});

Deno.test("a stop that is empty, or that cannot be read, is set", () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  Deno.writeTextFileSync(`${folder.path}/empty`, "");
  Deno.mkdirSync(`${folder.path}/folder`);
  Deno.symlinkSync("nowhere", `${folder.path}/dangling`);
  for (const name of ["empty", "folder", "dangling", "empty/stop"]) {
    assert.ok(new StopFile(() => `${folder.path}/${name}`).read(), name);
  }
});
