import { zstdDecompressSync } from "node:zlib";
import { McapStreamReader } from "@mcap/core";
import { InputError } from "../../intents/errors.ts";
import { whyFileFailed } from "../../system/file_errors.ts";
import { FORMAT } from "./mcap.ts";

/** Far more than afford puts in one chunk. */
const MAX_CHUNK_BYTES = 64_000_000;

export interface RecordedMessage {
  readonly topic: string;
  /** Nanoseconds since 1970. */
  readonly time: bigint;
  /** JSON, valid only during the call that it is passed to. */
  readonly data: Uint8Array;
}

/** `cut` is what a kill or a full disk leaves. Either way, all messages before the flaw have been read. */
export type Integrity = "whole" | "cut" | "damaged";

/** Reads one of afford's recordings from its start, in little memory. Any other file is an `InputError`. */
export async function playBack(path: string, onMessage: (message: RecordedMessage) => void): Promise<Integrity> {
  const zstd = (bytes: Uint8Array) => zstdDecompressSync(bytes, { maxOutputLength: MAX_CHUNK_BYTES });
  const reader = new McapStreamReader({ decompressHandlers: { zstd } });
  const topics = new Map<number, string>();
  let recognised = false, damaged = false;
  const nextRecord = () => {
    try {
      damaged = reader.bytesRemaining() > MAX_CHUNK_BYTES;
      return reader.nextRecord();
    } catch {
      damaged = true;
    }
  };

  for await (const bytes of bytesOf(path)) {
    reader.append(bytes);
    for (let record = nextRecord(); record; record = nextRecord()) {
      if (record.type === "Channel") topics.set(record.id, record.topic);
      if (record.type === "Metadata" && record.name === FORMAT.name) {
        requireKnownVersion(path, record.metadata.get("version"));
        recognised = true;
      }
      if (record.type !== "Message") continue;
      if (!recognised) throw notARecording(path);
      onMessage({ topic: topics.get(record.channelId)!, time: record.logTime, data: record.data });
    }
    if (damaged || reader.done()) break;
  }
  if (!recognised) throw notARecording(path);
  if (damaged) return "damaged";
  return reader.done() ? "whole" : "cut";
}

async function* bytesOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* (await Deno.open(path)).readable;
  } catch (cause) {
    throw new InputError(`${path}: cannot be read: ${whyFileFailed(cause)}.`, { cause });
  }
}

function requireKnownVersion(path: string, version: string | undefined): void {
  if (version === String(FORMAT.version)) return;
  const cure = "Use the version of afford that wrote it.";
  throw new InputError(`${path}: is a recording of format ${version}, and this reads ${FORMAT.version}. ${cure}`);
}

const notARecording = (path: string): InputError =>
  new InputError(`${path}: is not a recording of afford's. Make one with \`afford run --record FILE\`.`);
