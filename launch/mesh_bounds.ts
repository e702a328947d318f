/**
 * `deno task mesh-bounds FOLDER`: measures makers' collision meshes, and writes arm/urdf/mesh_bounds.json.
 * FOLDER/OWNER/NAME is a `git clone --mirror` of each source. To add an arm, list it in eval/mesh_bounds/sources.ts.
 * @module
 */
import { Command } from "commander";
import { measure } from "../eval/mesh_bounds/measure.ts";
import { SOURCES } from "../eval/mesh_bounds/sources.ts";
import { runProgram } from "./program.ts";

async function write(clones: string): Promise<void> {
  const oneLine = (list: string): string => list.replace(/\s/g, "");
  const text = JSON.stringify(await measure(SOURCES, clones), null, 2).replace(/\[[-\d\s,[\]]+\]/g, oneLine);
  await Deno.writeTextFile(new URL("../arm/urdf/mesh_bounds.json", import.meta.url), `${text}\n`);
}

const folder = "holds a `git clone --mirror` of each source, as OWNER/NAME";
await runProgram(new Command("mesh-bounds").argument("<folder>", folder).action(write));
