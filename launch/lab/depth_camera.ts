/** A few images of a profile's depth camera, for `doctor` and `calibrate`. */
import type { Transform } from "../../arm/kinematics/transform.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import type { RobotIO } from "../../bridge/robot_io.ts";
import { RosbridgeConnection } from "../../bridge/rosbridge/connection.ts";
import { FOR_IMAGES } from "../../bridge/rosbridge/transport.ts";
import { InputError } from "../../intents/errors.ts";
import { linkFrameOf } from "../../perception/camera/tf.ts";
import type { StampedImage } from "../../perception/rgbd/image.ts";
import type { RgbdSettings } from "../../perception/rgbd/settings.ts";

export interface CameraSample {
  readonly image: StampedImage;
  /** The optical frame in the base frame, with the profile's correction. */
  readonly pose: Transform;
  /** Images in a second of the robot's clock. It is unknown if only one came. */
  readonly rate: number | undefined;
}

/** How many images give a rate, and how many seconds those after the first are waited for. */
const FOR_RATE = { images: 4, seconds: 1.5 };

/** The profile's schema has checked the keys of the source that `depth` chooses. */
export const depthCameraOf = ({ perception }: Profile): RgbdSettings | undefined =>
  "depth" in perception && perception.depth ? perception as unknown as RgbdSettings : undefined;

/** Throws an `InputError` if no image can be had, or TF does not say where it was taken. */
export async function sampleCamera(io: RobotIO, settings: RgbdSettings, signal: AbortSignal): Promise<CameraSample> {
  const { profile } = io, { url, timeouts } = profile, timeout = { seconds: timeouts.perception, signal };
  const { openImageStream } = await import("../../perception/rgbd/stream.ts");
  await using ros = await RosbridgeConnection.open(url, { seconds: timeouts.link, signal }, FOR_IMAGES);
  const images: StampedImage[] = [];
  let problem: string | undefined, isPaused = false;
  const stream = openImageStream(ros, settings, {
    onImage: (image) => images.push(image),
    onProblem: (text) => problem = text,
    onRepeat: () => isPaused = true,
  });
  await ros.until(() => images.length > 0, timeout);
  const [first] = images;
  if (!first) throw new InputError(`${problem ?? stream.silence() ?? "No colour and depth of one moment came"}.`);
  await ros.until(() => images.length >= FOR_RATE.images || isPaused, { seconds: FOR_RATE.seconds, signal });
  await ros.close();

  const image = images.at(-1)!, pose = await io.ros.until(() => io.camera.whereIs(image.frameId), timeout);
  if (pose) return { image, pose, rate: (images.length - 1) / (image.time - first.time) || undefined };
  throw new InputError(
    `TF does not join the camera's frame ${JSON.stringify(image.frameId)} to "${linkFrameOf(profile)}". Publish ` +
      "where the camera is mounted, as docs/own_arm.md shows, or give it in the profile under perception.static_frames.",
  );
}
