import assert from "node:assert/strict";
import { Monitor } from "../sim/monitor/monitor.ts";
import { block, labTable } from "./beliefs/table.ts";

const BIN = { id: "bin", label: "bin", at: [0.5, 0], size: [0.2, 0.15, 0.04], yaw: 0 };
const perception = { labels: { bin: { form: "container" } } };

Deno.test("a block on a bin's rim goes into the bin clear of what it may hide, and may have lain on", async () => {
  for (const hidesOne of [true, false]) {
    const blocks = [block("red", 0.5, -0.25), block("blue", 0.35, -0.2)];
    await using table = await labTable([BIN, ...blocks], { perception });
    if (hidesOne) table.put("blue", 0.458, 0.047, 0.026);
    table.sim.move("red", { position: hidesOne ? [0.458, 0.061, 0.066] : [0.409, 0.066, 0.061], yaw: 1.37 });
    assert.deepEqual(table.supportsOf("red"), [hidesOne ? "blue" : "bin"]);
    const monitor = new Monitor(table.sim, {}), { status, reason } = await table.run({ inside: ["red block", "bin"] });
    assert.deepEqual([status, monitor.finish(), table.contacts()], ["done", [], []], reason);
  }
});
