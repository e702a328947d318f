import assert from "node:assert/strict";
import { DepthCamera } from "./depth_camera.ts";

Deno.test("once the thread of images has died, no photograph is waited for", async () => {
  let thread;
  const camera = new DepthCamera({
    profile: {},
    ros: { lost: new AbortController().signal },
    robot: { follow() {} },
    followTf() {},
    startThread(_module, _data, listener) {
      thread = listener;
      return () => {};
    },
  }, {});
  const asked = camera.photograph();
  thread.onError(new Error("out of memory"));
  assert.deepEqual(await Promise.all([asked, camera.photograph()]), [undefined, undefined]);
  assert.match(camera.problem, /could not be analysed: out of memory/);
});
