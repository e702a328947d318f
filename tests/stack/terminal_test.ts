import assert from "node:assert/strict";
import { join } from "node:path";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { ROOT, run } from "./programs.ts";

const RUN = ["run", "--scene", join(ROOT, "examples/scenes/table.yaml"), "--model", "none", "--foxglove", "off"];
const [CTRL_C, CTRL_D, CLOSE] = ["\x03", "\x04", ""];

async function atTerminal(flags, awaited, keys) {
  using home = temporaryFolder();
  const python = ["python3", join(import.meta.dirname, "at_terminal.py"), awaited, keys];
  const { code, stdout, stderr } = await run([...python, ...affordCommand([...RUN, ...flags])], {
    AFFORD_HOME: home.path,
    NO_COLOR: "1",
  });
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("at the approval only a yes moves the arm, and the ending has a line of its own", async () => {
  const cases = [["y\r", 0, "Done"], ["\r", 1, "Declined"], [CTRL_D, 1, "Declined"], [CTRL_C, 130, "Stopped"]];
  for (const [keys, expected, verdict] of cases) {
    const { code, shown } = await atTerminal([], "[y/N]", keys);
    assert.equal(code, expected, shown);
    assert.match(shown, new RegExp(`\n${verdict}`));
    assert.equal(shown.includes("Move 1"), verdict === "Done");
  }
});

Deno.test("closing the terminal is a stop, at the approval and in mid-move", async () => {
  assert.equal((await atTerminal([], "[y/N]", CLOSE)).code, 130);
  assert.equal((await atTerminal(["--yes", "--speed", "0.2"], "Move 1", CLOSE)).code, 130);
});
