import { type Source, sourceOf } from "../../intents/input/parse.ts";
import { readYamlFile } from "../../system/files.ts";
import { DEMO_SCENES, type DemoName } from "./demo_scenes.ts";

export const demoSource = (name: DemoName): Source => sourceOf(DEMO_SCENES[name].file, `the demo's scene "${name}"`);

export const sceneOrTower = async (path: string | undefined): Promise<Source> =>
  path === undefined ? demoSource("tower") : await readYamlFile(path);
