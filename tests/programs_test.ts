import assert from "node:assert/strict";
import { completion, fakeServer } from "../agent/models/openai/test_server.ts";
import { inputErrorSchema, resultSchema } from "../launch/task/result_schema.ts";
import { afford } from "./fixtures.ts";

const files = {
  "scene.yaml": "objects: [{ id: red, label: red block }, { id: blue, label: blue block }, { id: bowl, label: bowl }]",
};
const RUN = ["run", "--scene", "scene.yaml"], TOWER = [...RUN, "--model", "none", "--goal", "stack: [red, blue]"];
const linesIn = (stdout) => stdout.trim().split("\n").map((line) => JSON.parse(line));
const placeOf = ({ truth }, id) => truth.find((object) => object.id === id).position;

/** The model reads every instruction as one about the red block, or as an undo. */
async function talk(input, flags, whileRunning) {
  await using server = fakeServer(({ response_format, messages }) => {
    const undoes = /undo that\W*$/.test(messages.at(-1).content);
    const step = undoes ? { undo: "last move" } : { move: "the red block", in: "the bowl" };
    return response_format && completion(JSON.stringify([step]));
  });
  const env = { OPENAI_BASE_URL: server.url };
  return await afford([...RUN, "--model", "openai:tiny", ...flags], { files, env, input, whileRunning });
}

const ORDER = "put the red block in the bowl";

Deno.test("piped lines are one conversation, with a result for each, and a bad line spoils one turn", async () => {
  const long = `${ORDER}${" ".repeat(200_000)}but do not`;
  const { code, stdout } = await talk(`${ORDER}\r\n\nwhy\n${long}\nundo that\nquit\n${ORDER}`, ["--yes", "--json"]);
  const results = linesIn(stdout), [put, why, bad, undone] = results;
  assert.deepEqual(results.map(({ status }) => status), ["done", "answered", "error", "done"]);
  assert.deepEqual([put.steps[0].supports, undone.steps[0].supports], [["bowl"], []]);
  assert.notDeepEqual(placeOf(put, "red"), placeOf(undone, "red"));
  assert.match(resultSchema.parse(why).answer, /Goal: the red block in the bowl/);
  assert.deepEqual([inputErrorSchema.parse(bad).code, code], ["invalid_goal", 2]);
});

Deno.test("nothing that is piped approves a plan", async () => {
  const { code, stdout, stderr } = await talk(`${ORDER}\ny\nyes\n`, []);
  assert.match(stdout, /^Declined: nobody could be asked to approve the plan.*\(0 moves/);
  assert.doesNotMatch(stderr, /Move 1/);
  const withGoal = await afford([...TOWER, "--json"], { files, input: "y\ny\n" }), result = JSON.parse(withGoal.stdout);
  assert.deepEqual([code, withGoal.code, result.status, result.steps], [1, 1, "declined", []]);
});

Deno.test("a stop ends a piped conversation with one result, and the lines after it are not obeyed", async () => {
  let isStopped = false;
  const stop = (stderr, process) => {
    if (!isStopped && /Move 1/.test(stderr)) isStopped = !process.kill("SIGINT");
  };
  const { code, stdout } = await talk(`${ORDER}\n${ORDER}\n`, ["--yes", "--json", "--speed", "1"], stop);
  assert.deepEqual([code, linesIn(stdout).map(({ status }) => status)], [130, ["stopped"]]);
  assert.match(stdout, /the arm is at rest/);
});

Deno.test("--events prints progress as JSON Lines, and then the result", async () => {
  const { code, stdout } = await afford([...TOWER, "--yes", "--events"], { files });
  const events = linesIn(stdout), result = resultSchema.parse(events.pop());
  assert.deepEqual(events.map(({ type }) => type), ["started", "thinking", "planned", "moving", "moved"]);
  assert.deepEqual([code, result.status, result.steps], [0, "done", [events.at(-1).step]]);
});

Deno.test("under --json, bad input is JSON too", async () => {
  const cases = [
    [[...RUN, "--json", "--colour"], "invalid_usage", /^unknown option '--colour'/],
    [[...RUN, "--events"], "invalid_usage", /There is no goal/],
    [[...RUN, "--json", "--goal", "stack: [red, green]"], "invalid_goal", /unknown object "green"/],
    [["plan", "--scene", "absent.yaml", "--json"], "unreadable_file", /absent\.yaml/],
    [["eval", "--seeds", "0", "--json"], "invalid_usage", /whole number/],
  ];
  for (const [args, expected, message] of cases) {
    const { code, stdout, stderr } = await afford(args, { files, input: "\n" });
    const error = inputErrorSchema.parse(JSON.parse(stdout));
    assert.deepEqual([code, error.code], [2, expected]);
    assert.match(error.reason, message);
    assert.ok(stderr.includes(error.reason));
  }
  assert.equal((await afford([...RUN, "--colour"], { files })).stdout, "");
});
