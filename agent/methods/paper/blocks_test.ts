import assert from "node:assert/strict";
import * as fc from "fast-check";
import { affordedMoves, after, allMoves, countGroups, isAfforded, isSameState, PALETTE } from "./blocks.ts";

const block = (colour, x, y, level = 0) => ({ colour, x, y, level });
const move = (colour, x, y) => ({ colour, x, y });
const TOWER_AND_ONE = [block("red", 5, 5), block("blue", 5, 5, 1), block("green", 25, 5)];
const SQUARE = { width: 30, height: 30 };

Deno.test("a move is afforded onto a block within 1 cm, or at least 8 cm from every other", () => {
  const verdicts = [5, 6, 7, 12, 13, 24].map((x) => isAfforded(TOWER_AND_ONE, move("green", x, 5)));
  assert.deepEqual(verdicts, [true, true, false, false, true, true]);
  assert.equal(isAfforded(TOWER_AND_ONE, move("green", 6, 6)), false);
});

Deno.test("a covered or absent block cannot move, and nothing changes", () => {
  for (const colour of ["red", "pink"]) {
    assert.equal(isAfforded(TOWER_AND_ONE, move(colour, 15, 25)), false);
    assert.equal(after(TOWER_AND_ONE, move(colour, 15, 25)), TOWER_AND_ONE);
  }
});

Deno.test("a block that stacks is centred on top of the tower", () => {
  assert.deepEqual(after(TOWER_AND_ONE, move("green", 5, 6))[2], block("green", 5, 5, 2));
  assert.ok(isSameState(after(TOWER_AND_ONE, move("blue", 4, 5)), TOWER_AND_ONE));
});

Deno.test("the afforded moves are exactly those of all moves that are afforded", async () => {
  const coordinate = fc.integer({ min: 0, max: 30 });
  const states = fc.array(fc.tuple(coordinate, coordinate, fc.nat(2)), { minLength: 1, maxLength: 4 })
    .map((places) => places.map((place, i) => block(PALETTE[i], ...place)));
  await fc.assert(
    fc.property(states, (blocks) => {
      const filtered = allMoves(PALETTE.slice(0, 5), SQUARE).filter((one) => isAfforded(blocks, one));
      assert.deepEqual(affordedMoves(blocks, SQUARE), filtered);
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("blocks link at 12 cm, and a model cannot reach the goal by losing or inventing one", () => {
  const colours = ["red", "blue", "green"], red = block("red", 0, 0), green = block("green", 24, 0);
  assert.equal(countGroups([red, block("blue", 12, 0), green], colours), 1);
  assert.equal(countGroups([red, block("blue", 13, 0), green], colours), 2);
  assert.equal(countGroups([red, block("blue", 12, 0)], colours), 2);
  assert.equal(countGroups([red, block("pink", 12, 0), block("blue", 0, 5), green], colours), 2);
});
