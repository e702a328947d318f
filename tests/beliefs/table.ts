import { profileWith } from "../../bridge/profile/test_profile.ts";
import { connectRobot } from "../../bridge/robot.ts";
import { STANDARD_NAME } from "../../bridge/rosbridge/messages.ts";
import { objectOf } from "../../intents/scene.ts";
import { reach } from "../../launch/library.ts";
import { tagFrameOf } from "../../sim/settings.ts";
import { toSeconds } from "../../system/ros.ts";
import { asHardware, kept, never, simulate, strayTouches } from "../bridge/rig.ts";
import { Wire } from "../bridge/wire.ts";
import { sceneOf } from "../fixtures.ts";

/**
 * A simulator behind the profile that a lab would write: it knows the hidden fixtures, and no other forms.
 * `detector` may change the detections of each frame, whose number it is given. With `pace`, time runs on
 * by itself, that many times as fast as the clock.
 */
export async function labTable(entries, { camera = {}, perception = {}, rules, arm, detector, pace } = {}) {
  const opened = new AsyncDisposableStack(), scene = sceneOf(entries), hidden = camera.unseen ?? [];
  const sim = opened.use(await simulate({ scene, camera: { occlusion: true, ...camera }, arm, speed: pace }));
  const tags = scene.objects.map(({ id, label, size }, index) => ({ frame: tagFrameOf(index), id, label, size }));
  const stated = profileWith({
    perception: { frames: 1, ...camera.tags && { tags: tags.filter(({ id }) => !hidden.includes(id)) }, ...perception },
    fixtures: scene.objects.filter(({ id }) => hidden.includes(id))
      .map(({ id, label, size, pose: { position: [x, y] } }) => ({ id, label, size, at: [x, y] })),
    rules,
  });
  const wire = detector && opened.use(await Wire.to(sim.url));
  if (wire) {
    const numbers = new Map();
    wire.down = (frame, socket) => {
      if (frame.topic === STANDARD_NAME.detections) {
        const time = toSeconds(frame.msg.header.stamp);
        if (!numbers.has(time)) numbers.set(time, numbers.size);
        detector(frame.msg.detections, numbers.get(time));
      }
      socket.toClient(frame);
    };
  }
  const profile = {
    ...asHardware(sim),
    url: (wire ?? sim).url,
    perception: stated.perception,
    fixtures: stated.fixtures,
    rules: stated.rules,
  };
  const notes = { handCheckpoint: kept(), tableCheckpoint: kept() };
  const connect = async () => opened.use(await connectRobot(profile, { signal: never, ...notes }));
  return {
    sim,
    notes,
    profile,
    connect,
    /** One task, on a connection of its own unless it is given one. */
    async run(goal, { robot = undefined, ...options } = {}) {
      await using own = robot ? undefined : await connect();
      return await reach(goal, {
        robot: robot ?? own,
        yes: !options.ask,
        approve: () => Promise.resolve(true),
        ...options,
      });
    },
    put: (id, x, y, z = 0.02) => sim.move(id, { position: [x, y, z], yaw: 0 }),
    setOut: (entry) => sim.add(sceneOf([entry]).objects[0]),
    supportsOf: (id) => objectOf(sim.truth(), id).supports,
    contacts: () => strayTouches(sim).map(({ what }) => what),
    [Symbol.asyncDispose]: () => opened.disposeAsync(),
  };
}

export const block = (id, x, y, label = `${id} block`) => ({ id, label, at: [x, y] });

/** A person who gives one answer to everything, and keeps the questions. */
export function answering(answer) {
  const questions = [];
  return { questions, ask: (question) => (questions.push(question.words), Promise.resolve(answer)) };
}
