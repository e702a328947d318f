import type { AgentEvent } from "../../agent/events.ts";
import type { Arm } from "../../arm/arm.ts";
import type { Telemetry } from "../../bridge/robot.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { StopSignals } from "../../system/signals.ts";
import type { Broadcast } from "../../telemetry/broadcast.ts";
import type { ViewerFlags } from "../flags.ts";

/**
 * Live viewers and recordings, for any number of goals in turn. Dispose of it after the robot, which may have to stop.
 * Viewers are served by default if someone is there to watch, and hardware that `moves` is always recorded. A port or a
 * file that cannot be had is an `InputError`. With nothing to serve or record, nothing more is loaded.
 */
export async function openViewers(
  flags: ViewerFlags,
  stops: Pick<StopSignals, "stop">,
  { interactive = false, moves = true } = {},
) {
  const { foxglove = interactive ? "default" : "off", record, allowOrigin } = flags;
  const lost = new AbortController();
  let broadcast: Broadcast | undefined;
  const open = async () =>
    broadcast ??= new (await import("../../telemetry/broadcast.ts")).Broadcast((fault) => lost.abort(fault));

  try {
    if (record !== undefined) (await open()).record(record);
    if (foxglove !== "off") await (await open()).serve(foxglove, allowOrigin, () => stops.stop("a viewer"));
  } catch (error) {
    await broadcast?.close();
    throw error;
  }
  return {
    /** Aborts with a `Fault` when a recording has failed and no move is under way, so that no other is begun. */
    unrecorded: lost.signal,
    emit: (event: AgentEvent) => broadcast?.emit(event),
    onTelemetry: (telemetry: Telemetry) => broadcast?.onTelemetry(telemetry),
    /** Await this before anything moves: it refuses hardware that cannot be recorded. */
    async attach({ identity, arm }: { identity: RobotIdentity; arm: Arm }) {
      if (identity.hardware && moves) (await open()).recordAtHome(identity.name);
      broadcast?.attach(identity, arm);
    },
    [Symbol.asyncDispose]: async () => await broadcast?.close(),
  };
}
