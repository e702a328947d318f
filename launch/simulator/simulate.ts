import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import type { ConnectOptions, RosRobot } from "../../bridge/robot.ts";
import type { Scene } from "../../intents/scene.ts";
import { withDepthCamera } from "../../sim/camera/set_up.ts";
import type { Speed } from "../../sim/settings.ts";
import { startSimulator } from "../../sim/simulator.ts";
import type { Tabletop } from "../../sim/tabletop.ts";
import { connectUnderStop } from "../robot/connect.ts";

/** The built-in simulator on a free port, with a robot that drives it over rosbridge. */
export async function startTabletop(
  { arm, scene, devices }: Tabletop,
  { seed, speed, camera, ...connection }:
    & { readonly seed: number; readonly speed?: Speed | undefined; readonly camera?: "rgbd" | undefined }
    & Pick<ConnectOptions, "signal" | "onTelemetry">,
): Promise<AsyncDisposable & { readonly robot: RosRobot; truth(): Scene }> {
  await using opened = new AsyncDisposableStack();
  const cell = camera ? withDepthCamera(scene, arm.spec) : { arm: arm.spec, camera: { sparse: true } };
  // By the wall clock, a slow machine's analysis of images would fall behind the arm, and the camera would seem dead.
  const pace = camera && speed !== "max" ? { topSpeed: speed } : { speed };
  const simulator = opened.use(await startSimulator({ scene, devices, seed, ...pace, ...cell }));
  const robot = opened.use(await connectUnderStop(simulatorProfile(simulator), connection));
  const kept = opened.move();
  return { robot, truth: () => simulator.truth(), [Symbol.asyncDispose]: () => kept.disposeAsync() };
}
