import { Link } from "../rosbridge/connection.ts";
import { Canceller, type StopTarget } from "./canceller.ts";
import { Presence } from "./peers.ts";
import { Brake } from "./stop_latch.ts";

/** What came of stopping an arm that this process does not drive. */
export interface RemoteStop {
  /** The arm's action server answered a cancel. */
  readonly controllerAnswered: boolean;
  /** The arm was seen at rest, with no goal left, by this process and by the afford that drives it. */
  readonly confirmed: boolean;
  /** The afford that said that it drives the arm. */
  readonly driver?: { readonly who: string; readonly acknowledged: boolean };
}

export interface RemoteStopOptions {
  /** How long to listen for an afford that drives the arm. ROS takes a moment to discover a new publisher. */
  readonly listenSeconds?: number;
  /** How long to wait for a reply, or for the arm to come to rest. */
  readonly seconds?: number;
}

/** Cancels an arm's goals, and tells the afford that drives it to stop. Throws a `Fault` if it cannot be reached. */
export async function stopRemotely(target: StopTarget, options: RemoteStopOptions = {}): Promise<RemoteStop> {
  const { listenSeconds = 2, seconds = 5 } = options;
  const [cancelLink, presenceLink] = await Link.openSeveral(2, target.url, { seconds });
  const canceller = new Canceller(cancelLink!, target), brake = new Brake(canceller, { hardware: true, seconds });
  const presence = new Presence(presenceLink!, target.arm.action);
  try {
    const hearing = presence.ask("stop", "driving", { seconds: listenSeconds });
    const [heard] = await Promise.all([hearing.catch(() => undefined), brake.cancel()]);
    const answer = heard && await presence.answer("stopped", { seconds }).catch(() => undefined);
    // A driver that has not stopped may have sent another goal since.
    const { confirmed } = await brake.cancel();
    return {
      controllerAnswered: canceller.acknowledged,
      confirmed: confirmed && (heard ? answer?.confirmed === true : canceller.acknowledged),
      ...(heard && { driver: { who: heard.who, acknowledged: answer !== undefined } }),
    };
  } finally {
    presence.tell("left");
    await Promise.all([brake.close(), presence.link.close()]);
  }
}
