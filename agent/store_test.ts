import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { DatabaseSync } from "node:sqlite";
import { Store, STORE_VERSION } from "./store.ts";

const FELL = { context: "a block onto a ball", bands: "flush, low", outcome: "the object fell" };

function scratch() {
  const folder = mkdtempSync(`${tmpdir()}/afford-`);
  return { path: `${folder}/store.sqlite`, [Symbol.dispose]: () => rmSync(folder, { recursive: true }) };
}

/** Another process that adds trials, and prints a line after each. */
function writer(path, count) {
  const script = `
    import { Store } from ${JSON.stringify(import.meta.resolve("./store.ts"))};
    const experience = new Store(${JSON.stringify(path)}).experienceOf("arm", () => "task");
    for (let i = 0; i < ${count}; i++) console.log(experience.add(${JSON.stringify(FELL)}));`;
  return new Deno.Command(Deno.execPath(), { args: ["eval", script], stdout: "piped" }).spawn();
}

Deno.test("experience and replies outlast the process, and each robot has its own", () => {
  using file = scratch();
  {
    using store = new Store(file.path);
    store.experienceOf("one", () => "task").add(FELL);
    store.experienceOf("one", () => "task").add({ ...FELL, outcome: "as intended" });
    store.replies.set("key", { text: "'); DROP TABLE trials; --" });
  }
  using store = new Store(file.path);
  assert.deepEqual(store.experienceOf("one").tally(FELL.context, FELL.bands), { attempts: 2, successes: 1 });
  assert.deepEqual(store.experienceOf("two").tally(FELL.context, FELL.bands), { attempts: 0, successes: 0 });
  assert.deepEqual(store.replies.get("key"), { text: "'); DROP TABLE trials; --" });
  assert.deepEqual([store.forget({ context: "%" }), store.forget({ robot: "one", context: "ball" }), store.trials()], [
    0,
    2,
    [],
  ]);
});

Deno.test("a newer store, or another file, is refused untouched", () => {
  using file = scratch();
  const newer = new DatabaseSync(file.path);
  newer.exec(`PRAGMA user_version = ${STORE_VERSION + 1}`);
  newer.close();
  const before = Deno.readFileSync(file.path);
  assert.throws(() => new Store(file.path), { name: "InputError", message: /format version 2/ });
  assert.deepEqual(Deno.readFileSync(file.path), before);

  Deno.writeTextFileSync(file.path, "my notes ".repeat(100));
  assert.throws(() => new Store(file.path), { name: "InputError", message: /cannot be read as afford's store/ });
  assert.equal(Deno.readTextFileSync(file.path), "my notes ".repeat(100));
});

Deno.test("two processes that create and fill one store lose nothing", async () => {
  using file = scratch();
  const outputs = await Promise.all([writer(file.path, 40).output(), writer(file.path, 40).output()]);
  assert.deepEqual(outputs.map(({ code }) => code), [0, 0]);
  using store = new Store(file.path);
  assert.equal(store.trials().length, 80);
});

Deno.test("a kill in mid-write loses no trial that was reported written", async () => {
  using file = scratch();
  const child = writer(file.path, Infinity);
  let written = 0, killed = false;
  for await (const lines of child.stdout.pipeThrough(new TextDecoderStream())) {
    written += lines.split("\n").length - 1;
    if (written >= 20 && !killed) killed = !child.kill("SIGKILL");
  }
  await child.status;
  using store = new Store(file.path);
  assert.ok([written, written + 1].includes(store.trials().length));
  store.experienceOf("arm", () => "task").add(FELL);
});
