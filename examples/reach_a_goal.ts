// Builds a tower in the built-in simulator, and prints each move.
import { reach, simulate } from "@afford/afford";

await using table = await simulate({
  objects: [{ label: "small red block" }, { label: "big green block" }, { label: "blue block" }],
});

const { status } = await reach({ stack: { label: "block", sort: "biggest" }, at: "centre" }, {
  robot: table.robot,
  yes: true,
  onEvent: (event) => event.type === "moved" && console.log(`${event.step.words}: ${event.step.outcome}`),
});
console.log(status);
