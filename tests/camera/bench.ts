import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { connectRobot } from "../../bridge/robot.ts";
import { objectOf } from "../../intents/scene.ts";
import { reach } from "../../launch/library.ts";
import { startSimulator } from "../../sim/simulator.ts";
import { never, strayTouches } from "../bridge/rig.ts";
import { sceneOf } from "../fixtures.ts";

/** A simulator with a depth camera, and a robot that has only its images. `perception` changes the profile's keys. */
export async function cameraBench(entries, { rgbd = {}, perception = () => ({}), profile = {} } = {}) {
  const opened = new AsyncDisposableStack();
  const sim = opened.use(await startSimulator({ scene: sceneOf(entries), camera: { rgbd } })),
    usual = simulatorProfile(sim);
  const settings = { ...usual.perception, ...perception(usual.perception) };
  const robot = opened.use(await connectRobot({ ...usual, ...profile, perception: settings }, { signal: never }));
  const refusals = [], onEvent = ({ type, refusal }) => type === "refused" && refusals.push(refusal.reason);
  return {
    sim,
    robot,
    refusals,
    run: (goal) => reach(goal, { robot, yes: true, onEvent }),
    setOut: (entry) => sim.add(sceneOf([entry]).objects[0]),
    supportsOf: (id) => objectOf(sim.truth(), id).supports,
    contacts: () => strayTouches(sim).map(({ what }) => what),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}

export const block = (colour, x, y) => ({ id: colour, label: `${colour} block`, at: [x, y] });
