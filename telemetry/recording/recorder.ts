import { statfsSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, messageOf } from "../../intents/errors.ts";
import { whyFileFailed } from "../../system/file_errors.ts";
import type { Channel, EncodedMessage, Sink } from "../foxglove/channel.ts";
import { McapEncoder } from "./mcap.ts";

/** The longest that a message waits in memory, in milliseconds. A kill loses no more than this. */
const FLUSH_INTERVAL = 500;
const CHUNK_BYTES = 1_000_000;

/** A disk that falls this far behind has failed. */
const MAX_UNWRITTEN_BYTES = 32_000_000;

/** How long the disk gets to take the end of a recording, in milliseconds. */
const CLOSING_TIME = 5000;

/** Room for a few hours of motion. */
const NEEDED_BYTES = 100_000_000;

export interface RecorderOptions {
  readonly channels: readonly Channel[];
  /** Told once, if the recording has to be given up. What was written until then can be read. */
  readonly onFailure: (reason: string) => void;
}

/** Starts a recording in a new file. A file that is there already, and too little space, are an `InputError`. */
export function recordTo(path: string, options: RecorderOptions, neededBytes = NEEDED_BYTES): Recorder {
  try {
    const { bavail, bsize } = statfsSync(dirname(path)), megabytes = (bytes: number) => Math.floor(bytes / 1e6);
    if (bavail * bsize < neededBytes) {
      throw new Error(`only ${megabytes(bavail * bsize)} MB are free, and ${megabytes(neededBytes)} MB are needed`);
    }
    return new Recorder(unbuffered(Deno.openSync(path, { write: true, createNew: true })), options);
  } catch (cause) {
    throw new InputError(`Cannot record to ${path}: ${whyFileFailed(cause)}.`, { cause });
  }
}

/** A file's own `writable` holds small writes back until it has many, and a kill would lose them all. */
function unbuffered(file: Deno.FsFile): WritableStream<Uint8Array> {
  return new WritableStream({
    async write(bytes) {
      try {
        for (let written = 0; written < bytes.length;) written += await file.write(bytes.subarray(written));
      } catch (error) {
        // A stream whose write has failed is neither closed nor aborted.
        file[Symbol.dispose]();
        throw error;
      }
    },
    close: () => file.close(),
    abort: () => file[Symbol.dispose](),
  });
}

/** Writes MCAP in the background. Nothing but `close` waits for the disk, and nothing throws when it fails. */
export class Recorder implements Sink {
  readonly #encoder: McapEncoder;
  readonly #writer: WritableStreamDefaultWriter<Uint8Array>;
  readonly #failure = Promise.withResolvers<void>();
  #unwrittenBytes = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #state: "open" | "closed" | "failed" = "open";

  constructor(file: WritableStream<Uint8Array>, private readonly options: RecorderOptions) {
    this.#encoder = new McapEncoder(options.channels);
    this.#writer = file.getWriter();
    this.#append(this.#encoder.start());
  }

  write(message: EncodedMessage): void {
    if (this.#state !== "open") return;
    this.#encoder.add(message);
    if (this.#encoder.waitingBytes > CHUNK_BYTES) this.#flush();
    else this.#timer ??= setTimeout(() => this.#flush(), FLUSH_INTERVAL);
  }

  async close(): Promise<void> {
    if (this.#state !== "open") return;
    this.#state = "closed";
    clearTimeout(this.#timer);
    for (const bytes of this.#encoder.end()) this.#append(bytes);
    this.#timer = setTimeout(() => this.#fail("the disk does not answer"), CLOSING_TIME);
    await Promise.race([this.#writer.close().catch((error) => this.#fail(messageOf(error))), this.#failure.promise]);
    clearTimeout(this.#timer);
  }

  #flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#append(this.#encoder.flush());
  }

  #append(bytes: Uint8Array): void {
    if ((this.#unwrittenBytes += bytes.length) > MAX_UNWRITTEN_BYTES) return this.#fail("the disk does not keep up");
    this.#writer.write(bytes).then(() => this.#unwrittenBytes -= bytes.length, (error) => this.#fail(messageOf(error)));
  }

  #fail(reason: string): void {
    if (this.#state === "failed") return;
    this.#state = "failed";
    clearTimeout(this.#timer);
    this.#writer.abort().catch(() => {});
    this.#failure.resolve();
    this.options.onFailure(reason);
  }
}
