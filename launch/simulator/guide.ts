import process from "node:process";
import { createInterface } from "node:readline";
import { InputError } from "../../intents/errors.ts";
import { topOf, type Vec3 } from "../../intents/geometry.ts";
import { quoteAll } from "../../intents/input/parse.ts";
import { findObject, type Scene } from "../../intents/scene.ts";
import type { Simulator } from "../../sim/simulator.ts";
import { say } from "../../system/terminal.ts";

/** Lets lines on standard input stand in for a hand on the arm, as `calibrate` wants one. */
export function guideByTyping(simulator: Simulator): Disposable {
  const lines = createInterface({ input: process.stdin, terminal: false });
  lines.on("line", (line) => {
    try {
      const target = targetOf(line.trim(), simulator.truth());
      simulator.guide(target);
      say(target === "home" ? "The arm is at home." : `Touching (${target.map((it) => it.toFixed(3)).join(", ")}).`);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(error.message);
    }
  });
  return { [Symbol.dispose]: () => lines.close() };
}

function targetOf(line: string, scene: Scene): Vec3 | "home" {
  if (line === "home") return line;
  const what = line.match(/^touch\s+(.+)$/)?.[1] ?? "", object = findObject(scene, what);
  if (object) return [object.pose.position[0], object.pose.position[1], topOf(object)];
  const [x = NaN, y = NaN, z = scene.table.height, ...more] = what.split(/[\s,]+/).map(Number);
  if (Number.isFinite(x + y + z) && more.length === 0) return [x, y, z];
  const ids = quoteAll(scene.objects.map(({ id }) => id));
  throw new InputError(`Type \`touch ID\`, \`touch X Y [Z]\` or \`home\`. Valid ids: ${ids}`);
}
