import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { dirname, join } from "node:path";

const ROOT = join(import.meta.dirname, "..");

/** What each folder may import besides itself. */
const ALLOWED = {
  intents: [],
  system: ["intents/"],
  arm: ["intents/"],
  perception: ["intents/", "arm/", "system/images", "system/ros", "system/waiters"],
  bridge: ["intents/", "system/", "arm/", "perception/"],
  agent: ["intents/", "system/"],
  sim: [
    "intents/",
    "system/",
    "arm/",
    "perception/messages",
    "perception/rgbd/image.ts",
    "bridge/rosbridge/messages",
    "bridge/rosbridge/protocol",
  ],
  telemetry: [
    "intents/",
    "system/",
    "arm/",
    "bridge/robot",
    "agent/",
    "sim/camera/paint",
    "sim/physics/pieces",
    "sim/physics/shapes",
  ],
  eval: ["intents/", "system/", "arm/", "perception/", "bridge/", "agent/", "sim/", "telemetry/"],
  launch: ["intents/", "system/", "arm/", "perception/", "bridge/", "agent/", "sim/", "telemetry/", "eval/"],
  benchmarks: [""],
  examples: [],
};

const isSource = (file) => !/^(tests|dist|results)\/|(_test|\/test_\w+)\.ts$/.test(file);

const importsOf = (file) => [
  ...Deno.readTextFileSync(join(ROOT, file)).matchAll(/(?:from |import\()"(\.[^"]+\.ts)"/g)
    .map(([, path]) => join(dirname(file), path)),
];

const IMPORTS = new Map(globSync("*/**/*.ts", { cwd: ROOT }).filter(isSource).map((file) => [file, importsOf(file)]));

Deno.test("imports point one way between all folders", () => {
  assert.deepEqual(new Set(IMPORTS.keys().map((file) => file.split("/")[0])), new Set(Object.keys(ALLOWED)));
  for (const [file, imports] of IMPORTS) {
    const [folder] = file.split("/"), allowed = [`${folder}/`, ...ALLOWED[folder]];
    const strays = imports.filter((path) => !allowed.some((start) => path.startsWith(start)));
    assert.deepEqual(strays, [], `${file} imports against the direction`);
  }
});

Deno.test("no file imports itself by way of others, even for a type", () => {
  const cleared = new Set();
  const visit = (file, trail) => {
    assert.ok(!trail.includes(file), [...trail.slice(trail.indexOf(file)), file].join(" → "));
    if (!cleared.has(file)) IMPORTS.get(file)?.forEach((next) => visit(next, [...trail, file]));
    cleared.add(file);
  };
  for (const file of IMPORTS.keys()) visit(file, []);
});

Deno.test("`afford stop` reads only a few files before it stores the stop", () => {
  const read = new Set(["launch/stop.ts"]);
  for (const file of read) IMPORTS.get(file).forEach((next) => read.add(next));
  assert.ok(read.has("launch/robot/stored_stop.ts") && read.size <= 10, [...read].join("\n"));
});
