import { crc32, zstdCompressSync } from "node:zlib";
import { McapChunkBuilder, McapRecordBuilder } from "@mcap/core";
import type { Channel, EncodedMessage } from "../foxglove/channel.ts";

/** What afford's recordings say of themselves, in a metadata record. Raise `version` when old readers would misread. */
export const FORMAT = { name: "afford", version: 1 } as const;

/**
 * Turns messages into the bytes of an indexed, compressed MCAP file. The library's `McapWriter` closes a chunk only
 * when it is full, and a recording has to reach the disk by the clock, so this puts its builders together instead.
 */
export class McapEncoder {
  readonly #schemas: readonly Channel["schema"][];
  readonly #chunk = new McapChunkBuilder({ useMessageIndex: true });
  readonly #chunkIndex = new McapRecordBuilder();
  readonly #metadataIndex = new McapRecordBuilder();
  readonly #counts = new Map<number, bigint>();
  #chunks = 0;
  #firstTime: bigint | undefined;
  #lastTime = 0n;
  #position = 0n;

  constructor(private readonly channels: readonly Channel[]) {
    this.#schemas = [...new Set(channels.map(({ schema }) => schema))];
  }

  /** How much waits for `flush`. */
  get waitingBytes(): number {
    return this.#chunk.byteLength;
  }

  start(): Uint8Array {
    const records = new McapRecordBuilder();
    records.writeMagic();
    records.writeHeader({ profile: "", library: FORMAT.name });
    const { name, version } = FORMAT, offset = BigInt(records.length);
    const length = records.writeMetadata({ name, metadata: new Map([["version", String(version)]]) });
    this.#metadataIndex.writeMetadataIndex({ name, offset, length });
    this.#describeChannels(records);
    return this.#take(records);
  }

  add({ channel, time, data }: EncodedMessage): void {
    const channelId = this.channels.indexOf(channel) + 1, count = this.#counts.get(channelId) ?? 0n;
    this.#chunk.addMessage({ channelId, sequence: Number(count), logTime: time, publishTime: time, data });
    this.#counts.set(channelId, count + 1n);
    this.#firstTime ??= time;
    this.#lastTime = time;
  }

  /** All messages since the last call, as one chunk. A file that ends here can be read from its start. */
  flush(): Uint8Array {
    const records = new McapRecordBuilder();
    if (this.#chunk.numMessages === 0) return records.buffer;
    const { buffer, messageStartTime, messageEndTime } = this.#chunk, compressed = zstdCompressSync(buffer);
    const chunk = { messageStartTime, messageEndTime, uncompressedSize: BigInt(buffer.length), compression: "zstd" };
    const chunkLength = records.writeChunk({ ...chunk, uncompressedCrc: crc32(buffer), records: compressed });
    const messageIndexOffsets = new Map<number, bigint>();
    for (const index of this.#chunk.indices) {
      if (index.records.length === 0) continue;
      messageIndexOffsets.set(index.channelId, this.#position + BigInt(records.length));
      records.writeMessageIndex(index);
    }
    this.#chunkIndex.writeChunkIndex({
      ...chunk,
      chunkStartOffset: this.#position,
      chunkLength,
      compressedSize: BigInt(compressed.length),
      messageIndexOffsets,
      messageIndexLength: BigInt(records.length) - chunkLength,
    });
    this.#chunks++;
    this.#chunk.reset();
    return this.#take(records);
  }

  /** The last chunk, and the summary that lets a viewer seek. */
  end(): Uint8Array[] {
    const lastChunk = this.flush(), summary = new McapRecordBuilder(), footer = new McapRecordBuilder();
    summary.writeDataEnd({ dataSectionCrc: 0 });
    const summaryStart = this.#position + BigInt(summary.length);
    this.#describeChannels(summary);
    summary.writeStatistics({
      messageCount: this.#counts.values().reduce((sum, count) => sum + count, 0n),
      schemaCount: this.#schemas.length,
      channelCount: this.channels.length,
      attachmentCount: 0,
      metadataCount: 1,
      chunkCount: this.#chunks,
      messageStartTime: this.#firstTime ?? 0n,
      messageEndTime: this.#lastTime,
      channelMessageCounts: this.#counts,
    });
    footer.writeFooter({ summaryStart, summaryOffsetStart: 0n, summaryCrc: 0 });
    footer.writeMagic();
    return [lastChunk, summary.buffer, this.#chunkIndex.buffer, this.#metadataIndex.buffer, footer.buffer];
  }

  #describeChannels(records: McapRecordBuilder): void {
    this.#schemas.forEach((schema, index) => {
      const data = new TextEncoder().encode(JSON.stringify(schema));
      records.writeSchema({ id: index + 1, name: schema.title, encoding: "jsonschema", data });
    });
    this.channels.forEach(({ topic, schema }, index) => {
      const schemaId = this.#schemas.indexOf(schema) + 1;
      records.writeChannel({ id: index + 1, schemaId, topic, messageEncoding: "json", metadata: new Map() });
    });
  }

  #take({ buffer }: McapRecordBuilder): Uint8Array {
    this.#position += BigInt(buffer.length);
    return buffer;
  }
}
