import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

Deno.test("each preference is listed on a line of its own, whatever it holds", async () => {
  using home = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  const preferences = [{ things: "cans", place: "the bin" }, { things: "toys", place: "the\nbox", except: "balls" }];
  Deno.writeTextFileSync(join(home.path, "preferences.json"), JSON.stringify({ version: 1, preferences }));
  const { stdout } = await new Deno.Command(Deno.execPath(), {
    args: ["task", "--quiet", "preferences"],
    cwd: import.meta.dirname,
    env: { AFFORD_HOME: home.path },
  }).output();
  assert.equal(new TextDecoder().decode(stdout), "cans: the bin\ntoys: the\\u000abox, except balls\n");
});
