import { once } from "node:events";
import { rmSync } from "node:fs";
import { stringify } from "yaml";
import type { Profile } from "../../bridge/profile.ts";
import { InputError } from "../../intents/errors.ts";
import type { Scene } from "../../intents/scene.ts";
import { homePath, writeHomeFile } from "../home.ts";
import { askLine, hasTerminal } from "../prompt.ts";
import { StopSignals } from "../signals.ts";
import { say } from "../terminal.ts";
import { Environment } from "./environment.ts";
import { startGazebo } from "./start.ts";
import { checkDisplay } from "./window.ts";

const PROFILE = "robots/gazebo.yaml";

export interface ServeOptions {
  readonly yes?: boolean | undefined;
  readonly window?: boolean | undefined;
}

/** Runs Gazebo until Ctrl-C, or until its window is closed. For that time there is a stored profile named "gazebo". */
export async function serveGazebo(scene: Scene, { yes, window }: ServeOptions): Promise<void> {
  const environment = new Environment(homePath("gazebo"));
  if (window) checkDisplay();
  if (!environment.isInstalled) await install(environment, yes);

  using lock = await Deno.open(homePath("gazebo", "running.lock"), { create: true, write: true });
  if (!await lock.tryLock(true)) throw new InputError("`afford gazebo` is running already. End that one first.");
  using stops = new StopSignals();
  say("Starting Gazebo, ROS 2 and rosbridge.");
  try {
    await using gazebo = await startGazebo(environment, scene, { signal: stops.signal, window });
    writeHomeFile(PROFILE, profileText(gazebo.profile));
    console.log(`Serving rosbridge at ${gazebo.profile.url}, in ROS domain ${gazebo.domain}`);
    say('Drive it with `afford run --robot gazebo --goal "..."`. Ctrl-C ends it.');
    stops.signal.throwIfAborted();
    const ending = await Promise.race([gazebo.ended, once(stops.signal, "abort").then(() => undefined)]);
    if (ending && !ending.success) throw new InputError(ending.report);
  } catch (error) {
    // A terminal sends Ctrl-C to the programs too, and their ending is then no failure.
    if (!stops.signal.aborted) throw error;
  } finally {
    rmSync(homePath(PROFILE), { force: true });
  }
}

function profileText({ meshesFor: _, ...profile }: Profile): string {
  return `# Written by \`afford gazebo\`, and removed when it ends.\n${stringify(profile)}`;
}

async function install(environment: Environment, agreed = false): Promise<void> {
  environment.checkInstallable();
  for (const line of environment.downloads.split("\n")) say(line);
  if (!agreed && !await agrees()) throw new InputError("Nothing was installed. To agree, answer y or give --yes.");
  await environment.install(say);
}

async function agrees(): Promise<boolean> {
  if (!hasTerminal()) return false;
  using stops = new StopSignals();
  return /^y(es)?$/i.test((await askLine("Download and install? [y/N] ", stops, { fresh: true }))?.trim() ?? "");
}
