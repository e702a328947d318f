import { rmSync } from "node:fs";
import { stringify } from "yaml";
import type { Profile } from "../../bridge/profile/profile.ts";
import { InputError } from "../../intents/errors.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { homePath, readHomeFile, saveHomeFile } from "../../system/home.ts";
import { StopSignals } from "../../system/signals.ts";
import { say } from "../../system/terminal.ts";
import { confirm } from "../prompt.ts";
import { sceneOrTower } from "../simulator/scene_source.ts";
import { checkRenderer } from "./camera.ts";
import { Environment } from "./environment.ts";
import { startGazebo } from "./start.ts";
import { checkDisplay } from "./window.ts";

const PROFILE = "robots/gazebo.yaml";
const PROFILE_HEADING = "# Written by `afford gazebo`, and removed when it ends.\n";

interface GazeboFlags {
  readonly scene?: string;
  readonly seed: number;
  readonly camera?: "rgbd";
  readonly window?: true;
  readonly yes?: true;
}

/** Runs Gazebo until Ctrl-C, or until its window is closed. For that time there is a stored profile named "gazebo". */
export async function serveGazebo(flags: GazeboFlags) {
  const { seed, yes, window, camera } = flags, { scene } = loadScene(await sceneOrTower(flags.scene), { seed });
  const environment = new Environment(homePath("gazebo"));
  if (window) checkDisplay();
  if (camera) checkRenderer();
  refuseUsersProfile();
  if (!environment.isInstalled) await install(environment, yes);

  using lock = await Deno.open(homePath("gazebo", "running.lock"), { create: true, write: true });
  if (!await lock.tryLock(true)) throw new InputError("`afford gazebo` is running already. End that one first.");
  using stops = new StopSignals();
  say("Starting Gazebo, ROS 2 and rosbridge.");
  try {
    await using gazebo = await startGazebo(environment, scene, stops.signal, {
      hasWindow: window === true,
      hasCamera: camera === "rgbd",
    });
    await saveHomeFile(PROFILE, profileText(gazebo.profile));
    console.log(`Serving rosbridge at ${gazebo.profile.url}, in ROS domain ${gazebo.domain}`);
    say('Drive it with `afford run --robot gazebo --goal "..."`. Ctrl-C ends it.');
    const ending = await Promise.race([gazebo.ended, stops.untilStopped()]);
    if (ending && !ending.success) throw new InputError(ending.report);
  } catch (error) {
    // A terminal sends Ctrl-C to the programs too, and their ending is then no failure.
    if (!stops.signal.aborted) throw error;
  } finally {
    rmSync(homePath(PROFILE), { force: true });
  }
}

function refuseUsersProfile(): void {
  const text = readHomeFile(PROFILE);
  if (text === undefined || text.startsWith(PROFILE_HEADING)) return;
  throw new InputError(`${homePath(PROFILE)} is a profile of your own, and this would replace it. Rename it first.`);
}

const profileText = ({ meshesFor: _, ...profile }: Profile): string => PROFILE_HEADING + stringify(profile);

async function install(environment: Environment, agreed = false): Promise<void> {
  environment.checkInstallable();
  for (const line of environment.downloads) say(line);
  if (!agreed && !await agrees()) throw new InputError("Nothing was installed. To agree, answer y or give --yes.");
  await environment.install(say);
}

async function agrees(): Promise<boolean> {
  using stops = new StopSignals();
  return await confirm("Download and install?", stops);
}
