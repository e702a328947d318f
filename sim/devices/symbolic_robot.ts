import { intendedScene } from "../../intents/option.ts";
import { type Robot, UNLIMITED_REACH } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import { asReported, barsMove, REFUSAL_TEXT, sceneAfter } from "./engine.ts";
import type { DeviceRules } from "./rules.ts";

/** A lab without physics or ROS, for suites: every move that facts allow ends as it was intended. */
export function symbolicRobot(start: Scene, rules: DeviceRules): Robot & { truth(): Scene } {
  let scene = start;
  return {
    identity: { name: "symbolic lab", url: "", hardware: false },
    reach: UNLIMITED_REACH,
    labSkills: { facts: rules.facts, skills: rules.devices.map(({ skill }) => skill) },
    truth: () => scene,
    observe: () => Promise.resolve(asReported(rules, scene)),
    execute(option) {
      const after = intendedScene(scene, option);
      if (!barsMove(rules, option.object, scene, after)) scene = after;
      return Promise.resolve({ result: "released" });
    },
    perform(call) {
      const after = sceneAfter(rules, scene, call);
      scene = after ?? scene;
      return Promise.resolve(after ? { result: "succeeded" } : { result: "aborted", text: REFUSAL_TEXT });
    },
    stop: () => Promise.resolve({ confirmed: true }),
  };
}
