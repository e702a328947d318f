import { z } from "zod";
import { fromXyzRpy } from "../../arm/kinematics/transform.ts";
import { triple } from "../../intents/input/fields.ts";
import { rosName, stringSchema } from "../../system/ros.ts";
import { defineSource } from "../../perception/source.ts";

const message = stringSchema.transform(({ data }): unknown => JSON.parse(data)).pipe(z.object({
  time: z.number(),
  objects: z.array(z.object({ id: z.string(), label: z.string(), centre: triple, yaw: z.number(), size: triple })),
}));

/** Boxes in the base frame, as JSON on a `std_msgs/String` topic. */
export const json = defineSource({
  key: "json",
  settings: { json: rosName.describe("A String topic that holds the objects as JSON.") },
  configure({ json: name }) {
    const topic = { name, type: "std_msgs/msg/String" };
    return {
      topics: [topic],
      promises: { steadyIds: true },
      open({ ros, emit }) {
        ros.subscribe(topic, message, ({ time, objects }) => {
          const detections = objects.map(({ centre, yaw, ...it }) => ({
            ...it,
            pose: fromXyzRpy(centre, [0, 0, yaw]),
          }));
          emit({ time, detections });
        });
      },
    };
  },
});
