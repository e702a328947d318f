import assert from "node:assert/strict";
import { Agent } from "../agent/agent.ts";
import { loadArm } from "../arm/arm.ts";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { planarDistance as gap } from "../intents/geometry.ts";
import { stillRobot } from "../intents/still_robot.ts";
import { sceneOf } from "./fixtures.ts";

const { reach } = loadArm(BUILTIN_ARM);
const SEEDS = Number(Deno.env.get("SEEDS") ?? 1);

const blocks = (...ids) => ids.map((id) => ({ id, label: `${id.replace(/\d/, "")} block` }));
const THREE = blocks("red", "green", "blue"), SIX = blocks("red", "green", "blue", "red2", "green2", "blue2");
const BOWLS = [{ id: "redbowl", label: "red bowl", at: [0.4, 0.25] }, {
  id: "bluebowl",
  label: "blue bowl",
  at: [0.6, -0.25],
}];
const MIDDLE = { id: "pink", label: "pink block", at: [0.5, 0] };
const ALL = { label: "block" };

const level = ([, , z]) => Math.round((z - 0.02) / 0.04);
const close = (a, b, tolerance = 0.013) => Math.abs(a - b) < tolerance;
const isIn = (block, bowl) => gap(block, bowl) < 0.07;

/** What is asked, on which objects, and a check of the planned positions in plain arithmetic. */
const CASES = {
  "a tower in any order, in a corner": [
    THREE,
    { stack: ALL, at: "top left corner" },
    (p) => [p.red, p.green, p.blue].map(level).sort().join() === "0,1,2" && p.red[0] > 0.58 && p.red[1] > 0.23,
  ],
  "a tower with one end fixed": [THREE, { stack: [{ except: "red" }, "red"] }, (p) => level(p.red) === 2],
  "a tower by size": [
    [{ id: "s", label: "small block" }, { id: "b", label: "big block" }, { id: "m", label: "block" }],
    { stack: { sort: "biggest" } },
    (p) => p.b[2] < p.m[2] && p.m[2] < p.s[2],
  ],
  "a tower for each colour": [
    SIX,
    { stack: ALL, per: "colour" },
    (p) => gap(p.red, p.red2) + gap(p.green, p.green2) + gap(p.blue, p.blue2) < 0.001,
  ],
  "a tower on a zone": [
    [...THREE, { id: "z", label: "zone" }],
    { stack: ["z", "blue", "red"] },
    (p) => gap(p.red, p.z) < 0.1 && level(p.red) === 1,
  ],
  "matching bowls": [
    [...BOWLS, ...SIX],
    { inside: [ALL, { label: "bowl" }], per: "colour" },
    (p) => isIn(p.red, p.redbowl) && isIn(p.red2, p.redbowl) && isIn(p.blue2, p.bluebowl) && !isIn(p.green, p.redbowl),
  ],
  "bowls of another colour": [[...BOWLS, ...blocks("red", "blue")], {
    inside: [ALL, { label: "bowl" }],
    mismatch: "colour",
  }, (p) => isIn(p.red, p.bluebowl) && isIn(p.blue, p.redbowl)],
  "any two in one bowl": [
    [...BOWLS, ...THREE],
    { inside: [{ ...ALL, any: 2 }, { label: "bowl", any: 1 }] },
    (p) =>
      [p.redbowl, p.bluebowl].map((bowl) => [p.red, p.green, p.blue].filter((b) => isIn(b, bowl)).length).sort()
        .join() === "0,2",
  ],
  "out of a bowl": [
    [BOWLS[0], { id: "red", label: "block", rests_on: "redbowl" }],
    { outside: [ALL, "redbowl"] },
    (p) => gap(p.red, p.redbowl) > 0.1,
  ],
  "a corner each": [
    blocks("a", "b", "c", "d"),
    { place: [ALL, "corner"], one_each: true },
    (p) =>
      new Set(Object.values(p).map(([x, y]) => `${x > 0.5} ${y > 0}`)).size === 4 &&
      Object.values(p).every(([, y]) => Math.abs(y) > 0.23),
  ],
  "coordinates that another block has taken": [
    [MIDDLE, ...THREE],
    { place: ["red", [0.5, 0]] },
    (p) => gap(p.red, [0.5, 0]) < 0.001,
  ],
  "two sides": [
    [MIDDLE, ...THREE],
    [{ left_of: ["red", "pink"] }, { behind: ["blue", "red"] }],
    (p) => p.red[1] > 0.04 && p.blue[0] > p.red[0] + 0.02 && gap(p.pink, [0.5, 0]) === 0,
  ],
  "between two bowls": [
    [...BOWLS, ...THREE],
    { between: ["red", "redbowl", "bluebowl"] },
    (p) => gap(p.red, p.redbowl) + gap(p.red, p.bluebowl) < gap(p.redbowl, p.bluebowl) + 0.005,
  ],
  "near and apart": [
    [MIDDLE, ...THREE],
    { near: ["red", "pink"], apart: ["blue", "pink"] },
    (p) => gap(p.red, p.pink) < 0.12 && gap(p.blue, p.pink) > 0.2,
  ],
  "spread out": [
    THREE,
    { apart: [ALL, ALL] },
    (p) => Math.min(gap(p.red, p.blue), gap(p.red, p.green), gap(p.green, p.blue)) > 0.2,
  ],
  "groups by colour": [
    SIX,
    { groups: [{ label: "red" }, { label: "green" }, { label: "blue" }] },
    (p) =>
      Math.max(gap(p.red, p.red2), gap(p.blue, p.blue2)) <
        Math.min(gap(p.red, p.blue), gap(p.red2, p.green), gap(p.green2, p.blue2)),
  ],
  "a shift and an offset": [
    [MIDDLE, ...THREE],
    { shift: ["pink", [0, 0.1]], offset: ["red", "pink", [0.1, 0]] },
    (p) => gap(p.red, [0.6, 0.1]) < 0.009,
  ],
  "an ordered row": [
    THREE,
    { row: ["blue", "red", "green"] },
    (p) => p.blue[1] > p.red[1] && p.red[1] > p.green[1] && close(p.blue[0], p.green[0]),
  ],
  "a row with one end at a point": [
    THREE,
    [{ row: ["blue", "red", "green"] }, { place: ["blue", [0.4, 0.1]] }],
    (p) => gap(p.blue, [0.4, 0.1]) < 0.008 && close(p.green[0], 0.4) && close(p.green[1], -0.03),
  ],
  "a row along an edge": [
    SIX,
    { row: ALL, at: "top edge" },
    (p) => Object.values(p).every(([x]) => x > 0.6 && close(x, p.red[0])),
  ],
  "a triangle": [
    THREE,
    { polygon: ALL },
    (p) => close(gap(p.red, p.blue), gap(p.red, p.green)) && close(gap(p.red, p.blue), gap(p.blue, p.green)),
  ],
  "a ring": [
    [MIDDLE, ...blocks("a", "b", "c", "d")],
    { polygon: ALL, around: "pink" },
    (p) => [p.b, p.c, p.d].every((q) => close(gap(q, p.pink), gap(p.a, p.pink))) && gap(p.a, p.pink) < 0.1,
  ],
  "next to a long thing": [
    [{ id: "ruler", label: "ruler", at: [0.6, 0], size: [0.03, 0.3, 0.01] }, {
      id: "a",
      label: "block",
      at: [0.37, 0],
    }],
    { near: ["a", "ruler"] },
    (p) => Math.abs(p.a[0] - 0.6) < 0.11,
  ],
  "objects next to each other": [
    THREE,
    { near: [ALL, ALL] },
    (p) => Object.values(p).every((a) => Object.values(p).some((b) => a !== b && gap(a, b) < 0.12)),
  ],
  "one relation said both ways": [
    THREE,
    [{ left_of: ["red", "blue"] }, { right_of: ["blue", "red"] }],
    (p) => p.red[1] > p.blue[1],
  ],
  "two things on one board": [
    [...THREE, { id: "board", label: "board", size: [0.2, 0.2, 0.01] }],
    [{ on: ["red", "board"] }, { on: ["blue", "board"] }],
    (p) => close(p.red[2], 0.03, 0.001) && close(p.blue[2], 0.03, 0.001),
  ],
  "three blocks on two others": [
    SIX,
    { on: [["red", "green", "blue"], ["red2", "blue2"]] },
    (p, moves) =>
      moves === 3 && [p.red, p.green, p.blue].every((q) => Math.min(gap(q, p.red2), gap(q, p.blue2)) < 0.001),
  ],
  "a ball in one cup and a book on another": [
    [...["ball", "cup", "cup"].map((label) => ({ label })), { label: "book", size: [0.1, 0.07, 0.02] }],
    { inside: ["ball", "cup"], on: ["book", "cup_2"] },
    (p) => p.ball[2] < 0.03 && close(p.book[2], 0.07, 0.001),
  ],
  "more on a zone than it has room for": [
    [...SIX, ...blocks("a", "b"), { label: "zone" }],
    { inside: [ALL, "zone"] },
    (_, moves) => moves === 8,
  ],
  "a row from a corner": [
    THREE,
    { row: ALL, at: "top left corner" },
    (p) => Object.values(p).every(([x, y]) => x > 0.58 && y > 0.1),
  ],
  "a row along the left edge": [
    THREE,
    { row: ALL, at: "left edge" },
    (p) => Object.values(p).every(([, y]) => y > 0.25),
  ],
  "a tower moved whole": [
    [MIDDLE, { id: "red", label: "block", rests_on: "pink" }],
    { shift: [ALL, [0, 0.1]] },
    (p) => gap(p.red, [0.5, 0.1]) < 0.001 && level(p.red) === 1,
  ],
  "emptying a box": [[{ label: "box" }, ...THREE.map((block) => ({ ...block, rests_on: "box" }))], {
    outside: [ALL, "box"],
  }, (_, moves) => moves === 3],
  "round things side by side on a plate": [["plate", "ball", "egg", "apple"].map((label) => ({ label })), {
    on: [{}, "plate"],
  }, (p) => Object.values(p).every(([, , z]) => z < 0.035)],
  "a letter": [
    THREE,
    { figure: ["red", "green", "blue"], points: [[1, 0], [0, 0], [0, -1]] },
    (p) =>
      close(p.red[1], p.green[1]) && close(p.green[0], p.blue[0]) && p.red[0] > p.green[0] && p.blue[1] < p.green[1],
  ],
  "a pyramid": [SIX, { pyramid: ALL }, (p) => Object.values(p).map(level).sort().join("") === "000112"],
  "one thing and then another": [
    THREE,
    { then: [{ stack: ["red", "blue"] }, { stack: ["blue", "red"] }] },
    (p, moves) => level(p.red) === 1 && moves === 3,
  ],
  "the cheaper alternative": [
    THREE,
    { any: [{ stack: ["red", "green", "blue"] }, { stack: ["blue", "red"] }] },
    (_, moves) => moves === 1,
  ],
  "a condition that does not apply": [THREE, { stack: ALL, when: { label: "bowl" } }, (_, moves) => moves === 0],
};

for (const [name, [objects, goal, check]] of Object.entries(CASES)) {
  Deno.test(`the arm has a plan for ${name}`, async () => {
    for (let seed = 0; seed < SEEDS; seed++) {
      const robot = { ...stillRobot("test", sceneOf(objects, seed)), reach };
      const result = await new Agent({ robot, seed }).plan({ goal });
      assert.equal(result.status, "done", `seed ${seed}: ${result.reason}`);
      const positions = Object.fromEntries(result.scene.objects.map(({ id, pose }) => [id, pose.position]));
      assert.ok(
        check(positions, result.steps.length),
        `seed ${seed}: ${result.steps.map(({ words }) => words).join("\n")}`,
      );
    }
  });
}
