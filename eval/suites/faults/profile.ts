import { type Profile, profileSchema } from "../../../bridge/profile/profile.ts";
import { simulatorProfile } from "../../../bridge/profile/simulator_profile.ts";
import type { Id } from "../../../intents/scene.ts";
import type { TrueObject } from "../../../sim/physics/shapes.ts";
import { type CameraSettings, tagFrameOf } from "../../../sim/settings.ts";
import type { Simulator } from "../../../sim/simulator.ts";

/** What a lab knows of its own cell. */
export interface Lab {
  readonly camera: CameraSettings;
  readonly hardware: boolean;
  /** The share of full speed. */
  readonly speed: number;
  /** What it states of each object, which is never untrue. Of the others it states nothing. */
  readonly stated: Readonly<Record<Id, "form" | "form and outline">>;
}

/** Seconds. Where a run is meant to end on a deadline, short ones only bring that end sooner. */
const IMPATIENT = { link: 0.6, perception: 0.6, progress: 0.6 };

/** The profile that a lab would write. `objects` are all that may come onto the table, in the order of their tags. */
export function profileFor(
  { camera, hardware, speed, stated }: Lab,
  objects: readonly TrueObject[],
  simulator: Simulator,
  { guarded = true, impatient = false } = {},
): Profile {
  const profile = simulatorProfile(simulator), { driver, action, jointStates } = simulator.cell.gripperNode;
  const { tags, unseen = [], ids = "steady", occlusion, noise, missed } = camera;
  const formOf = ({ id, form, round = false }: TrueObject) =>
    stated[id] && { form, ...stated[id] === "form and outline" && { round } };
  const isFixture = ({ id }: TrueObject): boolean => unseen.includes(id);

  const tagged = objects.flatMap((it, index) =>
    isFixture(it) ? [] : [{ frame: tagFrameOf(index), id: it.id, label: it.label, size: it.size, ...formOf(it) }]
  );
  const labels = objects.filter((it) => formOf(it) && !isFixture(it)).map((it) => [it.label, formOf(it)]);
  const isPerfect = !(occlusion || noise || missed) && ids === "steady";
  const detector = { labels: Object.fromEntries(labels), steady_ids: ids === "steady", sees_everything: isPerfect };
  const fixtures = objects.filter(isFixture).map((it) => {
    const { id, label, size, pose: { position: [x, y], yaw } } = it;
    return { id, label, size, at: [x, y], yaw, ...formOf(it) };
  });
  return {
    ...profile,
    hardware,
    speed,
    arm: { ...profile.arm, joint_states: jointStates },
    gripper: { ...profile.gripper, interface: driver, action },
    perception: profileSchema.shape.perception.parse({
      ...tags ? { tags: tagged } : detector,
      ...!(noise || missed) && { frames: 1 },
    }),
    fixtures: profileSchema.shape.fixtures.parse(fixtures),
    rules: guarded ? profile.rules : {},
    timeouts: { ...profile.timeouts, claim: 0.05, ...impatient && IMPATIENT },
  };
}
