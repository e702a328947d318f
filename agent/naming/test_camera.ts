import { boundsOf, type Vec3 } from "../../intents/geometry.ts";
import { intendedScene } from "../../intents/option.ts";
import type { Photograph } from "../../intents/photograph.ts";
import type { LanguageModel, ModelRequest, Robot } from "../../intents/ports.ts";
import type { Rules } from "../../intents/rules.ts";
import { type Scene, type SceneObject, withSupports } from "../../intents/scene.ts";
import { stillRobot } from "../../intents/still_robot.ts";
import { sceneWith } from "../../intents/test_scenes.ts";
import type { TextStore } from "../options.ts";
import { outlineOf } from "./outline.ts";

const PAINTS: Record<string, Vec3> = { red: [200, 50, 45], blue: [45, 100, 210], white: [235, 235, 230] };

/** An object as perception gives it: "white can" or "red block", on the table. */
export function thing(id: string, label: string, [x, y]: readonly number[], rest: Partial<SceneObject> = {}) {
  const round = label.endsWith("can"), { size = round ? [0.06, 0.06, 0.12] : [0.04, 0.04, 0.04] } = rest;
  const pose = { position: [x!, y!, size[2] / 2], yaw: 0 } as const, colour = PAINTS[label.split(" ")[0]!]!;
  const seen = { form: "solid", supports: [], sighting: "seen", seenAt: 0 } as const;
  return { id, label, pose, size, round, colour, ...seen, ...rest } satisfies SceneObject;
}

/** From 1 m above the middle of the table, with each object as a rectangle of its colour. */
export function photographOf({ objects }: Scene): Photograph {
  const [width, height] = [320, 240], colour = new Uint8Array(3 * width * height).fill(120);
  const projection = [[0, -400, -160, 160], [-400, 0, -120, 320], [0, 0, -1, 1]] as const;
  const photograph = { time: 0, width, height, colour, projection };
  for (const object of objects) {
    const { min, max } = boundsOf(outlineOf(photograph, object));
    for (let row = Math.max(0, Math.round(min[1])); row < Math.min(height, max[1]); row++) {
      for (let column = Math.max(0, Math.round(min[0])); column < Math.min(width, max[0]); column++) {
        colour.set(object.colour ?? [0, 0, 0], 3 * (row * width + column));
      }
    }
  }
  return photograph;
}

/** A robot that finds its objects in pictures, and whose every move works. A test may change its `objects`. */
export function cameraRobot(objects: readonly SceneObject[], rules: Rules = {}) {
  const table = sceneWith([{ label: "block" }]);
  const scene = (): Scene => ({ ...table, objects: withSupports(robot.objects) });
  const robot: Robot & { objects: readonly SceneObject[]; moved: string[] } = {
    ...stillRobot("arm", table),
    objects,
    moved: [],
    rules,
    observe: () => Promise.resolve(scene()),
    photograph: () => Promise.resolve(photographOf(scene())),
    execute(option) {
      robot.objects = intendedScene(scene(), option).objects;
      robot.moved.push(option.object);
      return Promise.resolve({ result: "released" });
    },
  };
  return robot;
}

export function nameStore(text?: string): TextStore {
  return {
    place: "a test",
    read: () => Promise.resolve(text),
    write: (next) => Promise.resolve(void (text = next)),
  };
}

/** A model that sees, and gives these replies in turn. */
export function seeingModel(...replies: string[]): LanguageModel & { requests: ModelRequest[] } {
  const requests: ModelRequest[] = [];
  return {
    identity: { source: "simulated", name: "seeing", digest: "seeing" },
    supports: { probabilities: true, schemas: true, images: true },
    requests,
    complete(request) {
      const text = replies[requests.push(request) - 1]!;
      return Promise.resolve({ text, complete: true, promptTokens: 0, replyTokens: 0, seconds: 0 });
    },
  };
}
