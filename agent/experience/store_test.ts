import assert from "node:assert/strict";
import { cpSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { DatabaseSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { STORE_VERSION } from "./sqlite/connection.ts";
import { Store } from "./store.ts";

const FELL = { context: "a block onto a ball", bands: "flush, low", outcome: "the object fell" };
const never = new AbortController().signal;

function scratch() {
  const folder = mkdtempDisposableSync(`${tmpdir()}/afford-`), path = `${folder.path}/store.sqlite`, warnings = [];
  const open = (options) => new Store(path, { warn: (message) => warnings.push(message), ...options });
  return { path, queue: `${path}-queue`, warnings, open, [Symbol.dispose]: folder.remove };
}

const experienceIn = (store, robot = "arm") => store.experienceOf(robot, () => "task");

async function addOne(file, options) {
  await using store = file.open(options);
  (await experienceIn(store)).add(FELL);
}

async function attemptsIn(file) {
  await using store = file.open();
  const counts = [
    (await experienceIn(store)).tally(FELL.context, FELL.bands).attempts,
    (await store.trials()).length,
    (await store.tallies())[0]?.attempts ?? 0,
  ];
  assert.equal(new Set(counts).size, 1);
  return counts[0];
}

/** Another process that adds trials, and prints a line when each is stored. */
function writer(path, count) {
  const script = `
    import { Store } from ${JSON.stringify(import.meta.resolve("./store.ts"))};
    await using store = new Store(${JSON.stringify(path)}, { warn: console.error });
    const experience = await store.experienceOf(String(Deno.pid), () => "task");
    for (let i = 1; i <= ${count}; i++) {
      experience.add(${JSON.stringify(FELL)});
      while ((await store.trials({ robot: String(Deno.pid) })).length < i);
      console.log(i);
    }`;
  return new Deno.Command(Deno.execPath(), { args: ["eval", script], stdout: "piped" }).spawn();
}

Deno.test("experience and replies outlast the process, and each robot has its own", async () => {
  using file = scratch();
  {
    await using store = file.open();
    const experience = await experienceIn(store, "one");
    experience.add(FELL);
    experience.add({ ...FELL, outcome: "as intended" });
    assert.deepEqual(experience.tally(FELL.context, FELL.bands), { attempts: 2, successes: 1 });
    store.replies.set("key", { text: "'); DROP TABLE trials; --" });
    assert.ok(await store.replies.get("key", never));
  }
  await using store = file.open();
  const tallyOf = async (robot) => (await experienceIn(store, robot)).tally(FELL.context, FELL.bands);
  assert.deepEqual(await tallyOf("one"), { attempts: 2, successes: 1 });
  assert.deepEqual(await tallyOf("two"), { attempts: 0, successes: 0 });
  assert.deepEqual(await store.replies.get("key", never), { text: "'); DROP TABLE trials; --" });
  assert.equal(await store.forget({ context: "%" }), 0);
  assert.equal(await store.forget({ robot: "one", context: "ball" }), 2);
  assert.deepEqual([await store.trials(), file.warnings], [[], []]);
});

Deno.test("a newer store, or another file, is refused untouched", async () => {
  using file = scratch();
  const newer = new DatabaseSync(file.path);
  newer.exec(`PRAGMA user_version = ${STORE_VERSION + 1}`);
  newer.close();
  const before = Deno.readFileSync(file.path);
  await assert.rejects(addOne(file), /newer afford \(it has format version 2.*Upgrade/);
  assert.deepEqual(Deno.readFileSync(file.path), before);

  Deno.writeTextFileSync(file.path, "my notes ".repeat(100));
  await assert.rejects(addOne(file), /is damaged, or is not afford's store.*move it away/);
  assert.equal(Deno.readTextFileSync(file.path), "my notes ".repeat(100));
});

for (const lock of ["BEGIN; SELECT * FROM trials", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"]) {
  Deno.test(`an outcome that comes during another's "${lock}" is kept, and counted once`, async () => {
    using file = scratch();
    await addOne(file);
    using other = new DatabaseSync(file.path);
    {
      const stop = new AbortController();
      await using store = file.open({ signal: stop.signal });
      const experience = await experienceIn(store);
      other.exec(lock);
      experience.add(FELL);
      assert.equal(await store.replies.get("key", never), undefined);
      stop.abort();
    }
    if (!lock.includes("EXCLUSIVE")) assert.equal(await attemptsIn(file), 2);
    cpSync(file.queue, `${file.queue}.copy`, { recursive: true });
    other.exec("COMMIT");
    assert.equal(await attemptsIn(file), 2);
    // As after a kill between the commit and the removal of the queue's file.
    cpSync(`${file.queue}.copy`, file.queue, { recursive: true });
    assert.equal(await attemptsIn(file), 2);
    assert.deepEqual([other.prepare("SELECT * FROM trials").all().length, [...Deno.readDirSync(file.queue)]], [2, []]);
  });
}

Deno.test("a lock at the start is waited for until it is lifted, a stop comes, or it is named as the cause", async () => {
  using file = scratch();
  await addOne(file);
  using other = new DatabaseSync(file.path);
  other.exec("BEGIN EXCLUSIVE");
  await assert.rejects(
    addOne(file, { lockSeconds: 0.1 }),
    ({ message }) => /locked/.test(message) && !/move/i.test(message),
  );
  await assert.rejects(addOne(file, { lockSeconds: Infinity, signal: AbortSignal.timeout(100) }), {
    name: "TimeoutError",
  });
  await Promise.all([addOne(file, { lockSeconds: Infinity }), setTimeout(100).then(() => other.exec("COMMIT"))]);
  assert.equal(await attemptsIn(file), 2);
});

Deno.test("an outcome that finds no place on the disk is told in full, and the next one fails", async () => {
  using file = scratch();
  {
    await using store = file.open();
    const experience = await experienceIn(store);
    Deno.writeTextFileSync(file.queue, "");
    experience.add(FELL);
    while (file.warnings.length === 0) await setTimeout(5);
    assert.throws(() => experience.add({ ...FELL, outcome: "nothing moved" }), { code: "storage_failed" });
  }
  assert.match(
    file.warnings.at(-1),
    /not stored: a block onto a ball: the object fell; .*: nothing moved\. .*a file stands/,
  );
});

Deno.test("two processes that create and fill one store lose nothing", async () => {
  using file = scratch();
  const outputs = await Promise.all([writer(file.path, 40).output(), writer(file.path, 40).output()]);
  assert.deepEqual(outputs.map(({ code }) => code), [0, 0]);
  await using store = file.open();
  assert.equal((await store.trials()).length, 80);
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
  await using store = file.open();
  assert.ok([written, written + 1].includes((await store.trials()).length));
  assert.equal(await store.requireWritable(), true);
});
