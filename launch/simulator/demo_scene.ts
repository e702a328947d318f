import { readYaml, type Source } from "../../intents/input/parse.ts";
import { readYamlFile } from "../../system/files.ts";

/** A tower in the wrong order: two blocks have to be moved out of the way before it can be rebuilt. */
export const DEMO_SCENE: Source = readYaml(
  `
objects:
  - { id: red, label: red block }
  - { id: green, label: green block, rests_on: red }
  - { id: blue, label: blue block, rests_on: green }
  - { id: yellow, label: yellow block }
goal:
  - stack: [red, yellow, green, blue]
`,
  "the demo's scene",
);

export const sceneOrDemo = async (path: string | undefined): Promise<Source> =>
  path === undefined ? DEMO_SCENE : await readYamlFile(path);
