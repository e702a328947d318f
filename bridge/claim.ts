import { Fault, Stopped } from "../intents/errors.ts";
import type { Brake } from "./brake.ts";
import type { Notice, Presence } from "./presence.ts";
import type { Patience } from "./waiters.ts";

/**
 * Takes the arm for this afford, unless another says within `patience` that it has it. From then on it answers for
 * the arm, and obeys stops. Two that start at once hear each other, and both give way.
 */
export async function claimArm(presence: Presence, brake: Brake, patience: Patience | undefined): Promise<void> {
  // A stop that rosbridge replays to a newcomer may be followed by the resume that lifted it.
  let replayedStop: Notice | undefined;
  let listening = patience !== undefined;

  presence.onNotice = (notice) => {
    const { kind, from } = notice;
    if (kind === "claim" || kind === "stop") presence.tell("driving", { to: from });
    if (kind === "driving" && presence.isForMe(notice) && !listening) brake.halt(busy(notice));
    if (kind === "resume") replayedStop = undefined;
    if (kind === "stop" && listening) replayedStop = notice;
    else if (kind === "stop") obey(notice);
  };

  const obey = async ({ from, who }: Notice) => {
    const { confirmed } = await brake.stop(new Stopped(`Stopped by ${who}`));
    presence.tell("stopped", { to: from, confirmed });
  };

  const other = patience && await presence.ask("claim", "driving", patience);
  listening = false;
  if (other) throw busy(other);
  if (replayedStop) await obey(replayedStop);
  brake.halted.throwIfAborted();
  presence.tell("driving");
}

const busy = ({ who }: Notice): Fault => new Fault("arm_busy", `Another afford is driving this arm: ${who}`);
