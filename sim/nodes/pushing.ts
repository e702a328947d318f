import { minWidthOf, widthAt } from "../../arm/grippers/gripper.ts";
import { STEP } from "../physics/model.ts";
import type { World } from "../physics/world.ts";
import type { Publisher, Stepper } from "../stepper.ts";

/** While the fingers push, clients get a turn once in this many steps. */
const STRIDE = Math.round(0.05 / STEP);
/** Fingers that are this near to their least gap are shut, in metres. */
const SHUT = 0.003;

/** In lock step, lets clients follow a push as closely as they could in real time, and end it as soon. */
export function turnsWhilePushing(world: World, stepper: Stepper): Publisher {
  const { gripper } = world.rig.spec;
  let steps = 0;
  const tick = (): void => {
    const isShut = widthAt(gripper, world.gripper.position) <= minWidthOf(gripper) + SHUT;
    steps = isShut ? steps + 1 : 0;
    if (!isShut || steps % STRIDE !== 0) return;
    const since = world.time - STRIDE * STEP;
    if (world.log.touches.some(({ until, grasped }) => !grasped && until > since)) stepper.giveTurn();
  };
  return { tick };
}
