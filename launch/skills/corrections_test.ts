import assert from "node:assert/strict";
import { correctionsOf, warningsOfKinds } from "./corrections.ts";

Deno.test("a correction of one argument does not silently drop what the model believes of another", () => {
  const skill = { name: "polish", does: "polish {sample} on {machine}", parameters: ["sample", "machine"] };
  const lab = { facts: [["clean", "dusty"], ["running", "stopped"]], skills: [skill] };
  const rules = [{ parameter: "machine", says: "needs", word: "running", source: "model", probability: 0.6 }];
  const needsAfter = (...needs) => correctionsOf({ needs }, lab, [{ ...skill, rules }]).get("polish").needs;
  assert.throws(() => needsAfter("polish.sample=clean"), /"--needs polish.machine=running" to keep/);
  assert.deepEqual(needsAfter("polish.sample=clean", "polish.machine="), { sample: ["clean"], machine: [] });
});

Deno.test("a new kind draws a warning unless it is a common noun or has been met", () => {
  const skill = { name: "spin", parameters: ["sample", "machine"], kinds: { machine: ["vortexer"] } };
  const lab = { facts: [], skills: [skill] };
  const warnedOf = (kinds) =>
    warningsOfKinds(correctionsOf({ kinds: [`spin.sample=${kinds}`] }, lab, [{ ...skill, rules: [] }]), lab, [
      "quartz cuvette",
    ]).map((warning) => warning.match(/"(.+)"/)[1]);
  assert.deepEqual(warnedOf("bottle,cuvette"), []);
  assert.deepEqual(warnedOf("botle,cup,red bottle"), ["botle", "red bottle"]);
});
