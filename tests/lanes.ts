/**
 * Deno gives each test file an isolate of its own, where loading and warming up MuJoCo and the planner costs more than
 * most files' tests. So `deno task test` runs the few files of tests/lanes/, which deal the test files among them.
 */
import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const ROOT = join(import.meta.dirname, "..");
const LEFT_OUT = ["tests/long", "tests/stack", "dist", "results", "node_modules"];

const found = (pattern) => globSync(pattern, { cwd: ROOT, exclude: LEFT_OUT }).toSorted();

/** Registers one lane's share of the tests. */
export async function loadLane({ filename }) {
  const lanes = found("tests/lanes/*.ts").map((path) => basename(path)), lane = lanes.indexOf(basename(filename));
  for (const [index, file] of found("**/*_test.ts").entries()) {
    if (index % lanes.length === lane) await import(pathToFileURL(join(ROOT, file)).href);
  }
}
