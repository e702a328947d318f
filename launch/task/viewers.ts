import type { Emit } from "../../agent/events.ts";
import type { Arm } from "../../arm/arm.ts";
import type { Telemetry } from "../../bridge/robot.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { Broadcast } from "../../telemetry/broadcast.ts";
import type { ViewerFlags } from "../flags.ts";

export interface ViewersOptions {
  readonly flags: ViewerFlags;
  /** Someone is there to watch, so viewers are served unless the flags say otherwise. */
  readonly interactive: boolean;
  /** False for `plan`. Hardware that moves is always recorded. */
  readonly moves: boolean;
  /** Called when a viewer asks for a stop. */
  readonly stop: (by: string) => void;
}

/** Live viewers and recordings, for any number of goals in turn. Dispose of it after the robot, which may have to stop. */
export interface Viewers extends AsyncDisposable {
  /** Aborts with a `Fault` when a recording has failed and no move is under way, so that no other is begun. */
  readonly unrecorded: AbortSignal;
  readonly emit: Emit;
  readonly onTelemetry: (telemetry: Telemetry) => void;
  /** Await this before anything moves: it refuses hardware that cannot be recorded. */
  attach(robot: { readonly identity: RobotIdentity; readonly arm: Arm }): Promise<void>;
}

/** A port or a file that cannot be had is an `InputError`. With nothing to serve or record, nothing more is loaded. */
export async function openViewers({ flags, interactive, moves, stop }: ViewersOptions): Promise<Viewers> {
  const { foxglove = interactive ? "default" : "off", record, allowOrigin } = flags;
  const lost = new AbortController();
  let broadcast: Broadcast | undefined;
  const open = async () =>
    broadcast ??= new (await import("../../telemetry/broadcast.ts")).Broadcast((fault) => lost.abort(fault));

  try {
    if (record !== undefined) (await open()).record(record);
    if (foxglove !== "off") await (await open()).serve(foxglove, allowOrigin, () => stop("a viewer"));
  } catch (error) {
    await broadcast?.close();
    throw error;
  }
  return {
    unrecorded: lost.signal,
    emit: (event) => broadcast?.emit(event),
    onTelemetry: (telemetry) => broadcast?.onTelemetry(telemetry),
    async attach({ identity, arm }) {
      if (identity.hardware && moves) (await open()).recordAtHome(identity.name);
      broadcast?.attach(identity, arm);
    },
    [Symbol.asyncDispose]: async () => await broadcast?.close(),
  };
}
