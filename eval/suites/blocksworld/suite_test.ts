import assert from "node:assert/strict";
import { afford } from "../../../tests/fixtures.ts";
import { faultInReplay, readProblem, towersOf } from "./pddl.ts";

const problem = (goal, init = "(ontable a) (on b a) (clear b) (ontable c) (clear c)") =>
  `(define (problem p) (:domain bw) (:objects a b c) (:init (handempty) ${init}) (:goal (and ${goal})))`;

const SUSSMAN = problem("(on a c) (on c b)");

Deno.test("a problem reads the same in any letter case, with comments, types and CRLF", () => {
  const published = `; a (comment\r\n${
    SUSSMAN.toUpperCase().replace("A B C", "A B C - BLOCK ; three\r\n").replaceAll("ONTABLE", "ON-TABLE")
  }`;
  assert.deepEqual(readProblem(published, "p"), readProblem(SUSSMAN, "p"));
});

Deno.test("a problem is found after its domain in one file, and a fact may be repeated", () => {
  assert.deepEqual(readProblem(`(define (domain bw))\n${SUSSMAN}`, "p"), readProblem(SUSSMAN, "p"));
  const repeating = readProblem(SUSSMAN.replace("(ontable a)", "(ontable a) (ontable a)"), "p");
  assert.deepEqual(towersOf(repeating), [["a", "b"], ["c"]]);
});

Deno.test("a broken problem is refused with its file and the cause", () => {
  for (
    const [text, message] of [
      [SUSSMAN.slice(0, -1), /^p: a "\(" is never closed/],
      [problem("(on a d)"), /\(on a d\) names a block/],
      [problem("(above a b)"), /\(above a b\) is none of: on/],
      [problem("(on a b)", "(ontable a) (on b c) (on c b)"), /b does not stand in exactly one place/],
      [problem("(on a b)", "(ontable a) (on b a) (on a b) (ontable c)"), /a does not stand in exactly one place/],
      [problem("(not (on a b))"), /\(not \(on a b\)\) is none of/],
      [SUSSMAN + SUSSMAN, /more than one problem/],
      ["hello", /is no PDDL problem/],
    ]
  ) assert.throws(() => readProblem(text, "p"), { name: "InputError", message });
});

Deno.test("the replay accepts a right plan, and no illegal or unfinished one", () => {
  const replay = (...moves) =>
    faultInReplay(readProblem(SUSSMAN, "p"), moves.map(([block, onto]) => ({ block, onto })));
  assert.equal(replay("b", "cb", "ac"), undefined);
  assert.match(replay("ac"), /move 1, a onto c, is not allowed/);
  assert.match(replay("ca"), /move 1/);
  assert.match(replay("cc"), /move 1/);
  assert.match(replay("b", "cb"), /\(on a c\) does not hold/);
});

Deno.test("the suite solves a folder from the kept recording, with the arm too, and reports what is unsolvable", async () => {
  const files = {
    "1.pddl": SUSSMAN,
    "2.pddl": problem("(on a b) (on b a)"),
    "3.pddl": problem("(clear a) (ontable c)"),
    "4.pddl": problem("(on b a)"),
    "domain.pddl": "(define (domain bw))",
  };
  const { stdout, stderr } = await afford(["eval", "blocksworld", ".", "--execute", "--workers", "1", "--json"], {
    files,
  });
  assert.deepEqual(
    JSON.parse(stdout).episodes.map(({ name, status, steps, llmCalls }) => [name, status, steps, llmCalls]),
    [
      ["1.pddl", "done", 3, 4],
      ["2.pddl", "impossible", 0, 0],
      ["3.pddl", "done", 1, 2],
      ["4.pddl", "done", 0, 0],
    ],
    stderr,
  );
});
