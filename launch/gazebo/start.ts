import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { jointValueAt, maxWidthOf } from "../../arm/grippers/gripper.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { RobotIO } from "../../bridge/robot_io.ts";
import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { Fault, InputError, messageOf } from "../../intents/errors.ts";
import type { Scene } from "../../intents/scene.ts";
import { CAMERA_TOPICS, cameraOver } from "./camera.ts";
import { claimDomain } from "./domain.ts";
import { type Environment, PYTHON_LIBRARY } from "./environment.ts";
import ACTIONS from "./glue/actions.py" with { type: "text" };
import CAMERA from "./glue/camera.py" with { type: "text" };
import CONTROLLERS from "./glue/controllers.py" with { type: "text" };
import LOOPBACK from "./glue/loopback.xml" with { type: "text" };
import NODE from "./glue/node.py" with { type: "text" };
import { type CommandLine, type ExitStatus, Program } from "./program.ts";
import { prepareWindow } from "./window.ts";
import { modelNameOf, WORLD_FILE, worldFiles } from "./world.ts";

const STARTUP_MILLISECONDS = 300_000;
const RETRY_MILLISECONDS = 250;

/**
 * Starts Gazebo with the built-in arm and a scene, its ROS 2 node and a rosbridge, and waits until the arm answers.
 * `ended` resolves when the first of its programs ends.
 */
export async function startGazebo(
  environment: Environment,
  scene: Scene,
  signal: AbortSignal,
  { hasWindow = false, hasCamera = false } = {},
) {
  await using started = new AsyncDisposableStack();
  const folder = await Deno.makeTempDir({ prefix: "afford-gazebo-" });
  started.defer(() => Deno.remove(folder, { recursive: true }));
  const domain = started.use(await claimDomain()).id;
  const address = secretAddress();
  const imageTopics = hasCamera ? CAMERA_TOPICS : undefined;
  const profile = {
    ...simulatorProfile({ url: address.href, arm: BUILTIN_ARM, truth: () => scene, imageTopics }),
    name: "gazebo",
  };
  for (const [name, text] of Object.entries(filesFor(scene, profile, hasCamera))) {
    await Deno.writeTextFile(join(folder, name), text);
  }

  const variables = { ...environment.variables, ...isolation(domain, folder) };
  const start = (name: string, command: CommandLine, more: Record<string, string> = {}): Promise<ExitStatus> =>
    started.use(new Program(name, command, folder, { ...variables, ...more })).ended;
  const window = hasWindow && await prepareWindow(environment, folder);
  const ended = Promise.race([
    start("Gazebo", [environment.python, "node.py", join(folder, WORLD_FILE), "settings.json"]),
    start("rosbridge", bridgeCommand(environment, address)),
    ...window ? [start("Gazebo's window", [environment.window], window)] : [],
  ]);

  const waiting = new AbortController();
  const ready = untilServed(profile, AbortSignal.any([signal, waiting.signal]));
  const early = await Promise.race([ready, ended]).finally(() => waiting.abort());
  if (early) throw new InputError(early.report);
  const kept = started.move();
  return { profile, domain, variables, ended, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

/** The bridge takes connections from any web page, so its path is one that no page can guess. */
function secretAddress(): URL {
  using free = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  return new URL(`ws://127.0.0.1:${free.addr.port}/${crypto.randomUUID()}`);
}

function bridgeCommand({ bridge }: Environment, { host, pathname }: URL): CommandLine {
  // ROS's libraries from the wheels expect Python's symbols to be there already.
  const preload = `LD_PRELOAD=${PYTHON_LIBRARY}`;
  return ["env", preload, bridge, "--bind", host, "--url-path", pathname, "--no-rosapi", "--log-ansi", "false"];
}

function isolation(domain: number, folder: string): Record<string, string> {
  return {
    HOME: folder,
    ROS_DOMAIN_ID: String(domain),
    // ROS's own LOCALHOST range still listens on every interface, so Fast DDS is set up directly.
    ROS_AUTOMATIC_DISCOVERY_RANGE: "SYSTEM_DEFAULT",
    FASTRTPS_DEFAULT_PROFILES_FILE: join(folder, "loopback.xml"),
    GZ_IP: "127.0.0.1",
    GZ_PARTITION: `afford-${domain}`,
  };
}

function filesFor(scene: Scene, { home }: Profile, hasCamera: boolean): Record<string, string> {
  const { urdf, base, gripper } = BUILTIN_ARM;
  const open = jointValueAt(gripper, maxWidthOf(gripper));
  const camera = hasCamera ? cameraOver(scene.table, BUILTIN_ARM) : undefined;
  const settings = {
    camera: camera?.settings,
    urdf,
    base,
    names: STANDARD_NAME,
    home: { ...home, [gripper.joint]: open, right_finger_joint: open },
    effort: gripper.effort,
    objects: scene.objects.map(({ id, label, size }, index) => ({ model: modelNameOf(index), id, label, size })),
  };
  return {
    ...worldFiles(scene, BUILTIN_ARM, camera),
    "settings.json": JSON.stringify(settings),
    "loopback.xml": LOOPBACK,
    "node.py": NODE,
    "actions.py": ACTIONS,
    "camera.py": CAMERA,
    "controllers.py": CONTROLLERS,
  };
}

/** ROS discovery takes seconds, and until it is done the bridge says that the arm does not exist. */
async function untilServed(profile: Profile, signal: AbortSignal): Promise<void> {
  const deadline = performance.now() + STARTUP_MILLISECONDS;
  let problem = `Nothing serves ${profile.arm.action}`;
  while (performance.now() < deadline) {
    try {
      if (await isServed(profile, signal)) return;
    } catch (error) {
      if (!(error instanceof InputError || error instanceof Fault)) throw error;
      problem = messageOf(error);
    }
    await sleep(RETRY_MILLISECONDS);
    signal.throwIfAborted();
  }
  throw new InputError(`Gazebo did not come up in ${STARTUP_MILLISECONDS / 1000} s. ${problem}`);
}

async function isServed(profile: Profile, signal: AbortSignal): Promise<boolean> {
  await using io = await RobotIO.open(profile, { signal });
  await io.look(signal);
  return await io.roundTrip(signal);
}
