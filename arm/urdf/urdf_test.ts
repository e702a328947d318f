import assert from "node:assert/strict";
import * as fc from "fast-check";
import { InputError } from "../../intents/errors.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { BUILTIN_ARM } from "../builtin.ts";
import { linkPosesOf } from "../kinematics/forward.ts";
import { parseUrdf } from "./urdf.ts";

const { urdf: TEXT } = BUILTIN_ARM;

Deno.test("a byte-order mark, CRLF, comments and joints nested in other elements change nothing", () => {
  const extras = `<!-- <xacro:macro/> é --><transmission name="t"><joint name="joint1"/></transmission></robot>`;
  const saved = "\uFEFF" + TEXT.replace("</robot>", extras).replaceAll("\n", "\r\n");
  assert.deepEqual(parseUrdf(saved), parseUrdf(TEXT));
});

Deno.test("a broken description is refused with its cause", () => {
  const cases = [
    ["", /not XML/],
    ["<sdf/>", /not <robot>/],
    [TEXT.replace("</robot>", ""), /not XML/],
    [`<robot xmlns:xacro="x"><xacro:include filename="a"/></robot>`, /xacro FILE/],
    [TEXT.replace(/<origin xyz="0 0 0.333"[^>]*>/, '<xacro:insert_block xmlns:xacro="x" name="at"/>'), /xacro FILE/],
    [TEXT.replace('xyz="0 0 0.333"', 'xyz="0 0 ${height}"'), /line \d+: xyz=.* is not 3 numbers/],
    [TEXT.replace('type="revolute"', 'type="hinge"'), /one of revolute, continuous/],
    [TEXT.replace('<link name="link2">', '<link name="link1">'), /two links are named "link1"/],
    [TEXT.replace('<parent link="link3"/>', '<parent link="elbow"/>'), /"elbow", which is not there/],
    [TEXT.replace('<parent link="link3"/>', '<parent link="link6"/>'), /loop/],
    [TEXT.replace('<mimic joint="finger_joint"/>', '<mimic joint="right_finger_joint"/>'), /mimics itself/],
    [TEXT.replace('lower="-2.8973"', 'lower="3"'), /lower limit is above/],
    [TEXT.replace('<axis xyz="0 0 1"/>', '<axis xyz="0 0 0"/>'), /no direction/],
    [`<robot>${"<link/>".repeat(501)}</robot>`, /more than 500 <link>/],
    [TEXT + " ".repeat(LIMITS.urdfBytes), /larger than/],
  ];
  for (const [text, message] of cases) assert.throws(() => parseUrdf(text), { name: "InputError", message });
});

Deno.test("any damage to a description gives a clear error or a robot whose poses are all finite", async () => {
  const tokens = TEXT.split(/(?=[<>"])|(?<=[<>"])/);
  const junk = fc.oneof(
    fc.constantFrom(
      "",
      "NaN",
      "1e999",
      "1e308 1e308 1e308",
      "-1",
      "0 0 0",
      "link1",
      "joint2",
      "__proto__",
      "&x;",
      "floating",
    ),
    fc.string(),
  );
  let valid = 0;
  await fc.assert(
    fc.property(fc.noBias(fc.nat(tokens.length - 1)), junk, (at, text) => {
      try {
        const urdf = parseUrdf(tokens.with(at, text).join(""));
        const poses = [...linkPosesOf(urdf, urdf.root).values()];
        assert.equal(poses.length, urdf.links.length);
        assert.ok(poses.flatMap(({ position, rotation }) => [position, ...rotation].flat()).every(Number.isFinite));
        valid++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        assert.match(error.message, /^The URDF cannot be used.{10,400}$/s);
      }
    }),
    { seed: 1, numRuns: 250 },
  );
  assert.ok(valid > 10 && valid < 240);
});
