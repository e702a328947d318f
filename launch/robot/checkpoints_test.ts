import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { temporaryFolder } from "../../tests/fixtures.ts";
import { CheckpointFile } from "./checkpoints.ts";

Deno.test("the last text of a note reaches its file, and only a driver's does", async () => {
  using folder = temporaryFolder();
  const open = (writable) => CheckpointFile.open(join(folder.path, "tables", "note.json"), { writable });
  const driver = await open(true), watcher = await open(false);
  for (const text of ["one", undefined, "three"]) driver.write(text);
  assert.equal(driver.read(), "three");
  await driver.saved;
  watcher.write("four");
  await watcher.saved;
  assert.equal((await open(false)).read(), "three");
  driver.write(undefined);
  await driver.saved;
  assert.equal((await open(false)).read(), undefined);
});

Deno.test("a note on a disk that hangs is given up, and the event loop runs on", async () => {
  using folder = temporaryFolder();
  const path = join(folder.path, "note.json"), draft = `${path}.${Deno.pid}.part`;
  const note = await CheckpointFile.open(path, { writable: true });
  assert.equal(spawnSync("mkfifo", [draft]).status, 0);
  note.write("held");
  await note.saved;
  assert.equal(note.read(), "held");
  assert.equal(await Deno.readTextFile(draft), "held");
  while (!await Deno.lstat(path).catch(() => false));
});
