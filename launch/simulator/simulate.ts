import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import type { ConnectOptions, RosRobot } from "../../bridge/robot.ts";
import type { Scene } from "../../intents/scene.ts";
import { standFor } from "../../sim/camera/mount.ts";
import type { Speed } from "../../sim/settings.ts";
import { startSimulator } from "../../sim/simulator.ts";
import type { Tabletop } from "../../sim/tabletop.ts";
import { connectUnderStop } from "../robot/connect.ts";

/** The built-in simulator on a free port, with a robot that drives it over rosbridge. */
export async function startTabletop(
  { arm, scene }: Tabletop,
  { seed, speed, camera: kind, ...connection }:
    & { readonly seed: number; readonly speed?: Speed | undefined; readonly camera?: "rgbd" | undefined }
    & Pick<ConnectOptions, "signal" | "onTelemetry">,
): Promise<AsyncDisposable & { readonly robot: RosRobot; truth(): Scene }> {
  await using opened = new AsyncDisposableStack();
  const camera = kind === "rgbd" ? { rgbd: standFor(scene) } : { sparse: true };
  const simulator = opened.use(await startSimulator({ scene, arm: arm.spec, speed, seed, camera }));
  const robot = opened.use(await connectUnderStop(simulatorProfile(simulator), connection));
  const kept = opened.move();
  return { robot, truth: () => simulator.truth(), [Symbol.asyncDispose]: () => kept.disposeAsync() };
}
