import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { parse, stringify } from "yaml";
import { LEAST_PROFILE } from "../../../bridge/profile/test_profile.ts";
import { saveMeasured, withMeasured } from "./profile_file.ts";

const TABLE = { path: ["table"], value: { height: 0.1, area: { min: [0, 0], max: [1, 1] } } };

Deno.test("measured values replace guesses, and the user's comments and other guesses stay", () => {
  const text =
    "unmeasured: [table.height, tablet, home] # mine\r\n# the oak one\r\ntable: { height: 0 } # by ruler\r\n";
  const saved = withMeasured(text, [TABLE, { path: ["perception", "correction"], value: { xyz: [1, 2, 3] } }]);
  assert.deepEqual(parse(saved), {
    unmeasured: ["tablet", "home"],
    table: TABLE.value,
    perception: { correction: { xyz: [1, 2, 3] } },
  });
  assert.match(saved, /# mine\n# the oak one\n.*# by ruler/);
});

Deno.test("the first fixture makes a list, with or without the key", () => {
  for (const text of ["name: a\n", "name: a\nfixtures: []\n"]) {
    assert.deepEqual(parse(withMeasured(text, [{ path: ["fixtures", 0], value: { id: "bin" } }])).fixtures, [{
      id: "bin",
    }]);
  }
});

Deno.test("saving keeps the former text, and never leaves a profile that cannot be read", async () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  const file = `${folder.path}/robot.yaml`, text = stringify(LEAST_PROFILE);
  await Deno.writeTextFile(file, text);
  await assert.rejects(saveMeasured(file, [{ path: ["table"], value: {} }]), { name: "InputError" });
  assert.equal(await Deno.readTextFile(file), text);
  assert.equal(await Deno.readTextFile(await saveMeasured(file, [TABLE])), text);
  assert.deepEqual(parse(await Deno.readTextFile(file)).table, TABLE.value);
});

Deno.test("measurements are not lost with a profile that was broken while they were taken", async () => {
  using folder = mkdtempDisposableSync(`${tmpdir()}/afford-`);
  await Deno.writeTextFile(`${folder.path}/robot.yaml`, "name: [bench");
  await assert.rejects(saveMeasured(`${folder.path}/robot.yaml`, [TABLE]), {
    name: "InputError",
    message: /"height":0.1/,
  });
});
