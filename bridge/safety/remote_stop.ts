import { RosbridgeConnection } from "../rosbridge/connection.ts";
import { Canceller, type StopTarget } from "./canceller.ts";
import { Peers } from "./peers.ts";
import { StopLatch } from "./stop_latch.ts";

/** What came of stopping an arm that this process does not drive. */
export interface RemoteStop {
  /** The arm's action server answered a cancel. */
  readonly controllerAnswered: boolean;
  /** The arm was seen at rest, with no goal left, by this process and by the afford that drives it. */
  readonly confirmed: boolean;
  /** The afford that said that it drives the arm. */
  readonly driver?: { readonly who: string; readonly acknowledged: boolean };
}

/**
 * Cancels an arm's goals, and tells the afford that drives it to stop. Throws a `Fault` if it cannot be reached.
 * ROS takes a moment to discover a new publisher, so that afford is listened for during `listenSeconds`.
 */
export async function stopRemotely(target: StopTarget, { listenSeconds = 2, seconds = 5 } = {}): Promise<RemoteStop> {
  const [cancelRos, peerRos] = await RosbridgeConnection.openSeveral(2, target.url, { seconds });
  const canceller = new Canceller(cancelRos!, target), latch = new StopLatch(canceller, { hardware: true, seconds });
  const peers = new Peers(peerRos!, target.arm.action);
  try {
    const hearing = peers.ask("stop", "driving", { seconds: listenSeconds });
    const [heard] = await Promise.all([hearing.catch(() => undefined), latch.cancel()]);
    const answer = heard && await peers.answer("stopped", { seconds }).catch(() => undefined);
    // A driver that has not stopped may have sent another goal since.
    const { confirmed } = await latch.cancel();
    return {
      controllerAnswered: canceller.acknowledged,
      confirmed: confirmed && (heard ? answer?.confirmed === true : canceller.acknowledged),
      ...(heard && { driver: { who: heard.who, acknowledged: answer !== undefined } }),
    };
  } finally {
    peers.tell("left");
    await Promise.all([latch.close(), peers.ros.close()]);
  }
}
