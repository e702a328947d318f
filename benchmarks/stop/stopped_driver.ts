/**
 * The driver that `latency.ts` stops, again and again. It prints a line each time that it has become busy.
 * @module
 */
import { Agent } from "../../agent/agent.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { simulatorProfile } from "../../bridge/profile/simulator_profile.ts";
import { connectRobot, type RosRobot } from "../../bridge/robot.ts";
import { Stopped } from "../../intents/errors.ts";
import { seeded, shuffled } from "../../intents/random.ts";
import type { Scene } from "../../intents/scene.ts";
import { StopSignals } from "../../system/signals.ts";

const [url = "", activity, topics] = Deno.args;
const rng = seeded(1);

/** Slowly, so that the stop finds the motion under way. */
async function move(robot: RosRobot, { objects }: Scene): Promise<void> {
  await robot.hover(shuffled(rng, objects)[0]!.id, robot.halted);
}

/** A tower of seven, with inverse kinematics and whole paths for the plan that is found. */
async function search(robot: RosRobot, scene: Scene): Promise<void> {
  const stack = shuffled(rng, scene.objects).slice(0, 7).map(({ id }) => id);
  await new Agent({ robot, seed: Math.floor(1000 * rng()) }).plan({ goal: { stack } });
}

const usual = simulatorProfile({
  url,
  imageTopics: topics ? JSON.parse(topics) : undefined,
  arm: { ...BUILTIN_ARM, speed: 0.05 },
});
const profile = { ...usual, hardware: true, timeouts: { ...usual.timeouts, claim: 0.02 } };
while (true) {
  using stops = new StopSignals();
  await using robot = await connectRobot(profile, { signal: stops.signal });
  const scene = await robot.observe(robot.halted);
  console.log("busy");
  try {
    while (true) {
      await (activity === "searching" ? search : move)(robot, scene);
      await robot.observe(robot.halted);
    }
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
    await robot.stop();
  }
}
