import assert from "node:assert/strict";
import { MEASURED_COLOURS } from "../agent/naming/identities.ts";
import { colourWordFor } from "../perception/measurement/words.ts";

Deno.test("the colours that a rule may use without a question are those that perception gives", () => {
  const levels = Array.from({ length: 18 }, (_, i) => 15 * i);
  const given = levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => colourWordFor([r, g, b]))));
  assert.deepEqual(new Set([...given, "grey"]), new Set(MEASURED_COLOURS));
});
