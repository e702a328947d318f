import { homedir } from "node:os";
import { join } from "node:path";
import { InputError } from "../../intents/errors.ts";
import type { Environment } from "./environment.ts";

const DISPLAY_VARIABLES = ["DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR"];
/** Across the table from the arm. Gazebo's own camera starts eight metres away. */
const CAMERA = "<camera_pose>1.35 -0.65 0.8 0 0.42 2.6</camera_pose>";

export function checkDisplay(): void {
  if (Deno.env.get("DISPLAY") || Deno.env.get("WAYLAND_DISPLAY")) return;
  throw new InputError("There is no display for Gazebo's window. Leave out --window.");
}

/** Writes the window's settings under `home`, and gives the variables that it needs beside Gazebo's. */
export async function prepareWindow({ gazebo }: Environment, home: string): Promise<Record<string, string>> {
  const usual = await Deno.readTextFile(join(gazebo, "share/gz/gz-sim/gui/gui.config"));
  const settings = join(home, ".gz/sim/10");
  await Deno.mkdir(settings, { recursive: true });
  await Deno.writeTextFile(join(settings, "gui.config"), usual.replace(/<camera_pose>.*<\/camera_pose>/, CAMERA));

  const display = DISPLAY_VARIABLES.map((name) => [name, Deno.env.get(name)]).filter(([, value]) => value);
  return {
    XAUTHORITY: join(homedir(), ".Xauthority"),
    ...Object.fromEntries(display),
    LD_LIBRARY_PATH: "",
  };
}
