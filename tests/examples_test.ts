import assert from "node:assert/strict";
import { join } from "node:path";
import { afford } from "./fixtures.ts";

const EXAMPLES = join(import.meta.dirname, "..", "examples");

for (
  const [name, printed] of [
    ["reach_a_goal", /small red block on the blue block: as intended\ndone\n$/],
    ["own_model", /^put the block on the book\ndone\n$/],
    ["own_robot", /^blue to 0.40, 0.00, 0.06\ndone\n$/],
  ]
) {
  Deno.test(`the example ${name} runs`, async () => {
    const env = { AFFORD_HOME: await Deno.makeTempDir() };
    const { stdout, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-A", `${EXAMPLES}/${name}.ts`],
      env,
    }).output();
    await Deno.remove(env.AFFORD_HOME, { recursive: true });
    assert.match(new TextDecoder().decode(stdout), printed, new TextDecoder().decode(stderr));
  });
}

Deno.test("the example own_suite runs under eval", async () => {
  const { stdout, stderr } = await afford([
    "eval",
    `${EXAMPLES}/own_suite.ts`,
    "--seeds",
    "1",
    "--workers",
    "1",
    "--json",
  ]);
  assert.deepEqual(JSON.parse(stdout).episodes.map(({ status }) => status), ["done", "done"], stderr);
});
