import assert from "node:assert/strict";
import { Ajv } from "ajv";
import { parse as parseYaml } from "yaml";
import { loadCases } from "../eval/suites/instructions/cases.ts";
import { FAILURE_CODES, INPUT_CODES } from "../intents/errors.ts";
import { goalSchema } from "../intents/goals/spec.ts";
import { jsonSchemas } from "./schemas.ts";

Deno.test("the JSON Schemas for editors are current; `deno task schemas` writes them", () => {
  for (const [name, schema] of jsonSchemas()) {
    const kept = Deno.readTextFileSync(new URL(`../docs/schemas/${name}`, import.meta.url));
    assert.deepEqual(JSON.parse(kept), JSON.parse(JSON.stringify(schema)), name);
  }
});

const [fitsGoal, fitsScene] = ["goal.json", "scene.json"].map((name) =>
  new Ajv({ strictTypes: false }).compile(jsonSchemas().get(name))
);

const verdictsOn = (goal) => [
  goalSchema.safeParse(goal).success,
  fitsGoal(goal),
  fitsScene({ objects: [{ label: "block" }], goal }),
];

Deno.test("the JSON Schemas and the parser take the docs' goals and the instruction suite's", () => {
  const page = Deno.readTextFileSync(new URL("../docs/goals.md", import.meta.url));
  const shown = [...page.matchAll(/```yaml\n(.*?)```/gs)].map(([, text]) => parseYaml(text))
    .flatMap((value) => Array.isArray(value) ? value : value.goal ?? []);
  const references = loadCases().flatMap(({ goal }) => goal ? [goal.value] : []);
  assert.ok(shown.length >= 7 && references.length >= 50);
  for (const goal of [...shown, ...references]) {
    assert.deepEqual(verdictsOn(goal), [true, true, true], JSON.stringify(goal));
  }
});

Deno.test("the JSON Schemas and the parser refuse goals of the wrong shape", () => {
  for (
    const text of [
      "[]",
      "per: colour",
      "stak: [a, b]",
      "inside: [a, b, c]",
      "{ stack: [a, b], gap: 0.1 }",
      "{ stack: [a, b], at: [] }",
      "stack: [a, 1.5]",
      "then: [{ near: [a, { except: [{ lable: red }] }] }]",
      "shift: [a, [1]]",
    ]
  ) assert.deepEqual(verdictsOn(parseYaml(text)), [false, false, false], text);
});

Deno.test("every key of a goal and of a description is explained", () => {
  const { entry, description } = jsonSchemas().get("goal.json").definitions;
  for (const [key, schema] of [entry, description].flatMap(({ properties }) => Object.entries(properties))) {
    assert.ok(schema.description, key);
  }
});

Deno.test("the manual explains every code, and no other", () => {
  const page = Deno.readTextFileSync(new URL("../docs/programs.md", import.meta.url)).split("## Codes")[1];
  const explained = page.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/\w+/g));
  assert.deepEqual(explained.toSorted(), [...FAILURE_CODES, ...INPUT_CODES].toSorted());
});
