import assert from "node:assert/strict";
import { thing } from "../../agent/naming/test_camera.ts";
import { shownIn, withShownIds } from "./shown_ids.ts";

const LEFT = [0.5, 0.2], RIGHT = [0.5, -0.2];
const SHOWN = shownIn({ objects: [thing("can", "white can", LEFT), thing("can_2", "white can", RIGHT)] });
const idsOf = (...objects) => withShownIds({ objects }, SHOWN).objects.map(({ id }) => id);

Deno.test("look-alikes have the ids that the last picture showed, whichever they are given now", () => {
  const swapped = [thing("can_2", "white can", LEFT), thing("can", "white can", RIGHT)];
  assert.deepEqual(idsOf(...swapped, thing("new", "red block", [0.4, 0])), ["can", "can_2", "new"]);
});

Deno.test("an id that was shown goes to nothing else, in its place or elsewhere", () => {
  assert.deepEqual(idsOf(thing("can", "white can", [0.6, 0]), thing("red", "red block", RIGHT)), ["can_3", "red"]);
});
