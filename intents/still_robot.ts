import { type Robot, UNLIMITED_REACH } from "./ports.ts";
import type { Scene } from "./scene.ts";

/** A robot for a scene that is only planned on. */
export const stillRobot = (name: string, scene: Scene): Robot => ({
  identity: { name, url: "", hardware: false },
  reach: UNLIMITED_REACH,
  observe: () => Promise.resolve(scene),
  execute: () => Promise.reject(new Error("A scene that is only planned on cannot move")),
  stop: () => Promise.resolve({ confirmed: true }),
});
