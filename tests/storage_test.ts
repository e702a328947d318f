import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { stringify } from "yaml";
import { startSimulator } from "../sim/simulator.ts";
import { asHardware } from "./bridge/rig.ts";
import { afford, sceneOf, temporaryFolder } from "./fixtures.ts";

const OBJECTS = ["red", "blue", "green"].map((id) => ({ id, label: `${id} block` }));
const TOWER = ["--goal", "stack: [red, blue, green]", "--model", "none", "--yes"];

/** File permissions bind root only once it has given up the right to override them. */
const UNPRIVILEGED = Deno.uid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];

/** A home with the store of 0.1.0, which holds four attempts. */
function home() {
  const folder = temporaryFolder(), store = join(folder.path, "experience.sqlite");
  writeFileSync(store, readFileSync(join(import.meta.dirname, "released", "experience.sqlite")));
  const files = { "scene.yaml": stringify({ objects: OBJECTS }) }, env = { AFFORD_HOME: folder.path };
  return {
    path: folder.path,
    store,
    afford: (args, options) => afford(args, { files, env, under: UNPRIVILEGED, ...options }),
    async attempts() {
      const { contexts } = JSON.parse((await afford(["experience", "--json"], { env })).stdout);
      return contexts.reduce((sum, { attempts }) => sum + attempts, 0);
    },
    [Symbol.dispose]() {
      chmodSync(folder.path, 0o700);
      folder.remove();
    },
  };
}

/** A named pipe that nobody writes to holds up whoever opens it, as a dead disk does. */
const hang = (path) => assert.equal(spawnSync("mkfifo", [path]).status, 0);

Deno.test("a reader of the store neither fails a run nor costs it an outcome", async () => {
  using stored = home();
  using reader = new DatabaseSync(stored.store);
  reader.exec("BEGIN; SELECT * FROM trials");
  const { code, stdout } = await stored.afford(["run", "--scene", "scene.yaml", ...TOWER]);
  assert.equal(code, 0, stdout);
  assert.equal(await stored.attempts(), 6);
});

const HINDRANCES = {
  "is locked": (database) => database.exec("BEGIN EXCLUSIVE"),
  "hangs": (_, store) => hang(`${store}-journal`),
};

for (const [name, hinder] of Object.entries(HINDRANCES)) {
  Deno.test(`Ctrl-C stops hardware, and the stop and the outcome are stored, while the store ${name}`, async () => {
    using stored = home();
    await using sim = await startSimulator({ scene: sceneOf(OBJECTS), speed: "max" });
    const { meshesFor: _, ...profile } = asHardware(sim), other = new DatabaseSync(stored.store);
    let child;
    sim.when(() => sim.held === "blue", () => hinder(other, stored.store));
    sim.when(() => sim.held === "green", () => child.kill("SIGINT"));
    const { code, stdout } = await stored.afford(["run", "--robot", "robot.yaml", ...TOWER], {
      files: { "robot.yaml": stringify(profile) },
      whileRunning: (_, process) => child = process,
    });
    assert.equal(code, 130, stdout);
    assert.match(stdout, /Stopped by Ctrl-C; the arm is at rest/);
    assert.match(readFileSync(join(stored.path, "stop"), "utf8"), /Ctrl-C/);
    other.close();
    rmSync(`${stored.store}-journal`, { force: true });
    assert.equal(await stored.attempts(), 5);
  });
}

function overwrite(store, from, to) {
  writeFileSync(store, readFileSync(store).fill(0x55, from, to));
}

const BREAKAGES = {
  "a read-only store": [({ store }) => chmodSync(store, 0o444), /sqlite is read-only\. Give this user the right/],
  "a read-only home": [({ path }) => chmodSync(path, 0o555), /afford-\w+ is read-only\. Give this user the right/],
  "an unreadable store": [({ store }) => chmodSync(store, 0), /sqlite may not be read/],
  "a damaged store": [({ store }) => overwrite(store, 4096), /sqlite is damaged.*backup/],
  "a folder in the store's place": [({ store }) => (rmSync(store), mkdirSync(store)), /sqlite is a folder/],
  "a store without its tables": [({ store }) => {
    using database = new DatabaseSync(store);
    database.exec("DROP TABLE trials");
  }, /sqlite is damaged.*no such table/],
};

for (const [name, [apply, cause]] of Object.entries(BREAKAGES)) {
  Deno.test(`doctor finds ${name}, and run refuses it for the same cause`, async () => {
    using stored = home();
    apply(stored);
    const doctor = await stored.afford(["doctor", "--model", "none", "--json"]);
    const { verdict, text } = JSON.parse(doctor.stdout).checks.find(({ check }) => check === "stored data");
    assert.deepEqual([doctor.code, verdict], [1, "failed"]);
    assert.match(text, cause);
    const run = await stored.afford(["run", "--scene", "scene.yaml", ...TOWER]);
    assert.equal(run.code, 2);
    assert.match(run.stderr, cause);
    assert.doesNotMatch(run.stderr, /Move 1/);
  });
}

Deno.test("doctor reads the pages that a run would not, and passes a sound store that is being read", async () => {
  using stored = home();
  const doctor = async () => (await stored.afford(["doctor", "--model", "none"])).stdout;
  {
    using reader = new DatabaseSync(stored.store);
    reader.exec("BEGIN; SELECT * FROM trials");
    assert.match(await doctor(), /^ok +stored data/);
  }
  overwrite(stored.store, 4096, 8192);
  assert.match(await doctor(), /^FAILED +stored data .* is damaged/);
});

Deno.test("a read-only store can still be planned with and listed", async () => {
  using stored = home();
  chmodSync(stored.store, 0o444);
  chmodSync(stored.path, 0o555);
  assert.equal((await stored.afford(["plan", "--scene", "scene.yaml", ...TOWER.slice(0, -1)])).code, 0);
  assert.match((await stored.afford(["experience"])).stdout, /a block onto a pyramid/);
});

Deno.test("stop is stored though a driver's entry hangs", async () => {
  using stored = home();
  mkdirSync(join(stored.path, "driving"));
  hang(join(stored.path, "driving", "entry.json"));
  assert.equal((await stored.afford(["stop"])).code, 0);
  assert.ok(existsSync(join(stored.path, "stop")));
});
