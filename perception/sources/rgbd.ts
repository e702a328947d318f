import { cameraTopics, rgbdSettings } from "../rgbd/settings.ts";
import { defineSource } from "../source.ts";

/** Objects that afford finds by itself, in the colour and depth images of one camera. */
export const rgbd = defineSource({
  key: "depth",
  settings: rgbdSettings,
  configure(settings) {
    const { depth, colour } = cameraTopics(settings);
    return {
      topics: [depth, colour],
      promises: { measuredForms: true },
      open: async (context) => new (await import("../rgbd/depth_camera.ts")).DepthCamera(context, settings),
    };
  },
});
