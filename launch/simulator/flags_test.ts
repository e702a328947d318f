import assert from "node:assert/strict";
import { Command } from "commander";
import { withCellOptions } from "./flags.ts";

const read = (...args) =>
  withCellOptions(new Command().exitOverride().configureOutput({ writeErr() {} })).parse(args, { from: "user" }).opts();

Deno.test("a fault is due at once, after some seconds, or in a phase", () => {
  assert.deepEqual(read("--fault", "slip", "link_cut@2.5", "--fault", "slip@carry", "slowed@open+0.4").fault, [
    { kind: "slip", phase: undefined, delay: 0 },
    { kind: "link_cut", phase: undefined, delay: 2.5 },
    { kind: "slip", phase: "carry", delay: 0 },
    { kind: "slowed", phase: "open", delay: 0.4 },
  ]);
});

Deno.test("an unknown fault or phase, and noise in the wrong unit, are refused with the valid choices", () => {
  for (const fault of ["slop", "slip@lift", "slip@", "slip@-1"]) {
    assert.throws(() => read("--fault", fault), /Phases: open/);
  }
  assert.throws(() => read("--noise", "3"), /from 0 to 0.05/);
});
