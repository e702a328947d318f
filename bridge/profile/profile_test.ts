import assert from "node:assert/strict";
import * as fc from "fast-check";
import { stringify } from "yaml";
import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import { profileSchema, readProfile } from "./profile.ts";
import { LEAST_PROFILE, profileWith } from "./test_profile.ts";

const read = (more) => readProfile(stringify({ ...LEAST_PROFILE, ...more }), "lab.yaml");

Deno.test("a profile means hardware unless it says otherwise, and cannot claim to be our own simulator", () => {
  assert.equal(read({}).hardware, true);
  assert.throws(() => read({ identity: "token" }), /unknown key "identity"/);
});

Deno.test("a preset gives what the gripper leaves out", () => {
  const { gripper } = read({ gripper: { preset: "robotiq_2f_85", joint: "left_knuckle", effort: 10 } });
  assert.deepEqual([gripper.joint, gripper.effort, gripper.widths.at(-1)], ["left_knuckle", 10, [0, 0.085]]);
  assert.throws(() => read({ gripper: { joint: "finger" } }), /gripper\.widths: missing/);
});

Deno.test("mistakes are named with their line", () => {
  const tag = { frame: "tag36h11:0", id: "a", label: "block", size: [0.04, 0.04, 0.04] };
  const cases = [
    [{ rules: { max_sped: 1 } }, /lab\.yaml:\d+: rules: unknown key "max_sped". Valid keys: .*max_speed/],
    [{ url: "localhost:9090" }, /url: expected the address of rosbridge/],
    [{ url: "ws://127.0.0.1:9090#arm" }, /url: expected the address of rosbridge/],
    [{ speed: 25 }, /speed/],
    [{ arm: { action: "arm_controller" } }, /arm\.action: expected a full ROS name/],
    [{ gripper: { preset: "parallel", finger: [20, 10, 55] } }, /in metres/],
    [{ gripper: { preset: "parallel", widths: [[0, 0.08], [0.04, 0]] } }, /rising gaps/],
    [{ gripper: { preset: "parallel", interface: "suction" } }, /gripper_command.*franka/],
    [{ perception: { tags: [tag, { ...tag, id: "b" }] } }, /tags\[1\]\.frame: used twice/],
    [{ perception: { tags: [tag], detections: "/objects" } }, /not both/],
  ];
  for (const [more, message] of cases) assert.throws(() => read(more), message);
});

Deno.test("a byte-order mark and CRLF change nothing", () => {
  const text = stringify(LEAST_PROFILE);
  assert.deepEqual(readProfile(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "a"), readProfile(text, "a"));
});

Deno.test("editors can be given a JSON Schema of it", () => {
  assert.ok(z.toJSONSchema(profileSchema, { io: "input" }).properties.gripper.properties.preset);
});

function pathsIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [path];
  return [path, ...Object.entries(value).flatMap(([key, inner]) => pathsIn(inner, [...path, key]))];
}

Deno.test("any text, and any value in any place, gives a valid profile or a clear error", async () => {
  const full = profileWith({
    perception: { tags: [{ frame: "t", id: "a", label: "block", size: [0.04, 0.04, 0.04], offset: {} }] },
    fixtures: [{ id: "bin", label: "bin", at: [0.5, 0], size: [0.2, 0.2, 0.05] }],
    obstacles: [{ name: "post", centre: [0, 0.5, 0.5], size: [0.1, 0.1, 1] }],
  });
  const damaged = fc.tuple(fc.constantFrom(...pathsIn(full).slice(1)), fc.oneof(fc.jsonValue(), fc.double()))
    .map(([path, value]) => {
      const copy = structuredClone(full);
      path.slice(0, -1).reduce((inner, key) => inner[key], copy)[path.at(-1)] = value;
      return stringify(copy);
    });
  await fc.assert(
    fc.property(fc.oneof({ arbitrary: damaged, weight: 4 }, fc.string()), (text) => {
      try {
        const profile = readProfile(text, "lab.yaml");
        assert.deepEqual(profileSchema.parse(profile), profile);
      } catch (error) {
        assert.ok(error instanceof InputError && error.message.startsWith("lab.yaml"), error);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
