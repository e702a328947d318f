import assert from "node:assert/strict";
import { SERVICE_LIMITS } from "./limits.ts";
import { Records } from "./records.ts";

Deno.test("the history keeps its limit of tasks that have ended, and every task that has not", async () => {
  await using records = await Records.open(undefined);
  await records.commit({ id: "open", status: "queued" });
  for (let n = 0; n < SERVICE_LIMITS.pastTasks + 2; n++) await records.commit({ id: `${n}`, status: "done" });
  assert.deepEqual(records.all.slice(0, 2).map(({ id }) => id), ["open", "2"]);
  assert.equal(records.all.length, SERVICE_LIMITS.pastTasks + 1);
});
