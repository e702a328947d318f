import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { existsSync, mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mock } from "node:test";
import { setImmediate as turn, setTimeout as sleep } from "node:timers/promises";
import { zstdDecompressSync } from "node:zlib";
import { McapIndexedReader, McapWriter, TempBuffer } from "@mcap/core";
import { publisherTo } from "../foxglove/channel.ts";
import { playBack } from "./playback.ts";
import { Recorder, recordTo } from "./recorder.ts";

const EVEN = { topic: "/even", schema: { title: "Even" }, history: 1 };
const ODD = { topic: "/odd", schema: { title: "Odd" }, history: 1 };
const channels = [EVEN, ODD];

const folder = () => mkdtempDisposableSync(join(tmpdir(), "afford-"));
const decode = (data) => JSON.parse(new TextDecoder().decode(data));

function fakeTime() {
  mock.timers.enable({ apis: ["setTimeout"] });
  return { tick: (milliseconds) => mock.timers.tick(milliseconds), [Symbol.dispose]: () => mock.timers.reset() };
}

/** A recorder on a disk of the test's own. The number n is sent at n seconds. */
function recorderOn(write) {
  const failures = [];
  const recorder = new Recorder(new WritableStream({ write }), { channels, onFailure: (why) => failures.push(why) });
  const send = (n) => publisherTo([recorder], () => n * 1000)(n % 2 ? ODD : EVEN, () => n);
  return { recorder, failures, send };
}

/** The file after each second of a recording of 1 to 6, and when it is closed. */
async function snapshots() {
  using time = fakeTime();
  const written = [], files = [], { recorder, send } = recorderOn((bytes) => void written.push(bytes.slice()));
  for (const n of [1, 3, 5]) {
    [n, n + 1].forEach(send);
    time.tick(999);
    await turn();
    files.push(Buffer.concat(written));
  }
  await recorder.close();
  return [...files, Buffer.concat(written)];
}

async function read(bytes) {
  using scratch = folder();
  const path = join(scratch.path, "run.mcap"), numbers = [];
  await Deno.writeFile(path, bytes);
  return { integrity: await playBack(path, ({ data }) => numbers.push(decode(data))), numbers };
}

Deno.test("a closed recording has an index by which the library's reader seeks", async () => {
  const readable = new TempBuffer((await snapshots()).at(-1));
  const decompressHandlers = { zstd: (bytes) => zstdDecompressSync(bytes) };
  const reader = await McapIndexedReader.Initialize({ readable, decompressHandlers });
  const found = await Array.fromAsync(reader.readMessages({ topics: ["/odd"], startTime: 2_000_000_000n }));
  assert.deepEqual(found.map(({ data }) => decode(data)), [3, 5]);
  assert.deepEqual([reader.statistics.messageCount, reader.chunkIndexes.length], [6n, 3]);
  assert.equal((await Array.fromAsync(reader.readMetadata()))[0].metadata.get("version"), "1");
});

Deno.test("every message is on the disk within a second, in a file that can be read as it stands", async () => {
  const [first, second, , whole] = await snapshots();
  assert.deepEqual(await read(first), { integrity: "cut", numbers: [1, 2] });
  assert.deepEqual(await read(second), { integrity: "cut", numbers: [1, 2, 3, 4] });
  assert.deepEqual(await read(whole), { integrity: "whole", numbers: [1, 2, 3, 4, 5, 6] });
});

Deno.test("a torn or damaged chunk loses nothing before it", async () => {
  const [first, , , whole] = await snapshots();
  assert.deepEqual(await read(whole.subarray(0, first.length + 60)), { integrity: "cut", numbers: [1, 2] });
  whole[first.length + 70] ^= 0xff;
  assert.deepEqual(await read(whole), { integrity: "damaged", numbers: [1, 2] });
});

Deno.test("other files, and recordings of another format version, are refused with the cause", async () => {
  const mcapWith = async (...metadata) => {
    const writable = new TempBuffer(), writer = new McapWriter({ writable });
    await writer.start();
    for (const each of metadata) await writer.addMetadata(each);
    await writer.end();
    return writable.get();
  };
  for (const bytes of [new Uint8Array(), Buffer.from("objects: [{ label: red block }]"), await mcapWith()]) {
    await assert.rejects(read(bytes), { name: "InputError", message: /not a recording/ });
  }
  const newer = await mcapWith({ name: "afford", metadata: new Map([["version", "2"]]) });
  await assert.rejects(read(newer), { name: "InputError", message: /format 2/ });
  await assert.rejects(playBack("nowhere.mcap", () => {}), { name: "InputError", message: /no such file/ });
});

Deno.test("a failed write is reported once and thrown at nobody", async () => {
  using time = fakeTime();
  const { recorder, failures, send } = recorderOn(() => Promise.reject(new Error("No space left on device")));
  for (const n of [1, 2, 3]) {
    send(n);
    time.tick(1000);
    await turn();
  }
  await recorder.close();
  assert.deepEqual(failures, ["No space left on device"]);
});

Deno.test("a disk that hangs holds up neither a message nor, for long, the closing", async () => {
  using time = fakeTime();
  const { recorder, failures, send } = recorderOn(() => new Promise(() => {}));
  send(1);
  const closed = recorder.close();
  time.tick(5000);
  await closed;
  assert.deepEqual(failures, ["the disk does not answer"]);
});

Deno.test("recording refuses a file that exists, a missing folder and too little space, and touches nothing", () => {
  using scratch = folder();
  const [old, fresh] = ["old.mcap", "new.mcap"].map((name) => join(scratch.path, name));
  const options = { channels, onFailure: assert.fail };
  Deno.writeTextFileSync(old, "precious");
  assert.throws(() => recordTo(old, options), { name: "InputError", message: /exists already/ });
  assert.throws(() => recordTo(join(fresh, "run.mcap"), options), {
    name: "InputError",
    message: /no such file or folder/,
  });
  assert.throws(() => recordTo(fresh, options, 1e18), { name: "InputError", message: /MB are free/ });
  assert.deepEqual([Deno.readTextFileSync(old), existsSync(fresh)], ["precious", false]);
});

Deno.test("even a few bytes reach a real file while it is still open", async () => {
  using scratch = folder();
  const path = join(scratch.path, "run.mcap"), recorder = recordTo(path, { channels, onFailure: assert.fail });
  try {
    publisherTo([recorder], () => 0)(ODD, () => 1);
    const read = [];
    for (let tries = 0; read.length === 0 && tries < 600; tries++) {
      await sleep(50);
      if (Deno.statSync(path).size > 0) await playBack(path, ({ data }) => read.push(decode(data)));
    }
    assert.deepEqual(read, [1]);
  } finally {
    await recorder.close();
  }
});
