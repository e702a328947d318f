// One agent for several tasks: it plans without moving, carries the plan out, and keeps what it learns.
import { Agent, openMemory, simulate } from "@afford/afford";

await using table = await simulate({ objects: ["red", "green", "blue"].map((id) => ({ id, label: `${id} block` })) });
await using memory = await openMemory(table.robot);
const agent = new Agent({ robot: table.robot, memory, yes: true });

const proposal = await agent.plan({ goal: { stack: ["red", "green", "blue"] } });
for (const { words } of proposal.steps) console.log(`planned: ${words}`);
if (proposal.status === "done") await agent.execute(proposal);

// With a language model, a task can also be { instruction: "put the blocks in a row" }.
const { status } = await agent.run({ goal: { row: { label: "block" } } }, { signal: AbortSignal.timeout(60_000) });
console.log(status);
