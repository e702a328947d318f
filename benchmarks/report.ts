import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Fault } from "../intents/errors.ts";
import type { EncodedMessage } from "../telemetry/foxglove/channel.ts";
import { CHANNELS, state } from "../telemetry/foxglove/messages.ts";
import type { TableCell } from "../telemetry/pages/sections.ts";
import { playBack } from "../telemetry/recording/playback.ts";
import { recordTo } from "../telemetry/recording/recorder.ts";
import type { Findings, Setup } from "./benchmark.ts";
import { afford, cellsOf, COST_COLUMNS } from "./command_line.ts";
import { RUN, sceneFlags, towerOf } from "./tasks.ts";

const MINUTES = [6, 60];
const NANOSECONDS_A_MINUTE = 60e9;

const channels = Object.values(CHANNELS);

/** The messages of a run in real time. */
async function recordTower(setup: Setup): Promise<EncodedMessage[]> {
  const path = join(setup.scratch, "tower.mcap"), messages: EncodedMessage[] = [];
  await afford(setup.scratch, [...RUN, ...sceneFlags(towerOf(3), setup), "--speed", "1", "--record", path]);
  await playBack(path, ({ topic, time, data }) => {
    messages.push({ channel: channels.find((channel) => channel.topic === topic)!, time, data: new Uint8Array(data) });
  });
  return messages;
}

/** The same message in a later goal. */
function renumbered({ channel, data }: EncodedMessage, goalsBefore: number): EncodedMessage["data"] {
  if (channel !== CHANNELS.state) return data;
  const told = state.parse(JSON.parse(new TextDecoder().decode(data)));
  return new TextEncoder().encode(JSON.stringify({ ...told, goal_number: told.goal_number + goalsBefore }));
}

/** Records one goal over and over, without waiting for the time to pass. */
async function writeRepeated(path: string, messages: readonly EncodedMessage[], minutes: number): Promise<void> {
  const length = messages.at(-1)!.time - messages[0]!.time + 1n;
  let failure: string | undefined;
  const recorder = recordTo(path, { channels, onFailure: (reason) => failure = reason });
  for (let goal = 0; goal * Number(length) < minutes * NANOSECONDS_A_MINUTE; goal++) {
    for (const message of messages) {
      recorder.write({ ...message, time: message.time + BigInt(goal) * length, data: renumbered(message, goal) });
    }
    // The recorder writes between turns of the event loop.
    await setTimeout(1);
  }
  await recorder.close();
  if (failure) throw new Fault("storage_failed", `Could not write ${path}: ${failure}`);
}

export default async function report(setup: Setup): Promise<Findings> {
  const messages = await recordTower(setup), rows: TableCell[][] = [];
  let usualCpu: number | undefined;
  for (const minutes of MINUTES) {
    const path = join(setup.scratch, `${minutes}.mcap`);
    await writeRepeated(path, messages, minutes);
    const cost = await afford(setup.scratch, ["report", path]);
    const sizes = [path, cost.output.trim()].map((file) => Deno.statSync(file).size / 1e6);
    rows.push([minutes, ...sizes, ...cellsOf(cost), usualCpu && cost.cpu / usualCpu]);
    usualCpu = cost.cpu;
  }
  return {
    title: "Ten times the recording, through report",
    note: "A tower of three, recorded in real time, and repeated as further goals.",
    table: { columns: ["minutes", "recording (MB)", "page (MB)", ...COST_COLUMNS, "growth of CPU"], rows },
  };
}
