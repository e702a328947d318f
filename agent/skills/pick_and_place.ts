import { contextsOf } from "../../intents/context.ts";
import { describeOption, intendedScene, outcomeOf } from "../../intents/option.ts";
import { PICK_AND_PLACE } from "../../intents/stages.ts";
import type { Skill } from "./skill.ts";

/** Grasps an object from above and sets it down. Another skill that moves one object can borrow any of its parts. */
export const pickAndPlace: Skill = {
  name: "pick and place",
  options: (_, wanted) => [wanted],
  contexts: contextsOf,
  intent: intendedScene,
  outcome: outcomeOf,
  stages: () => PICK_AND_PLACE,
  describe: describeOption,
};
