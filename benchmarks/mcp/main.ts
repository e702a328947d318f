/** Lets a model with a shell use the MCP tools on one simulated table after another, and judges what it did. */
import { join } from "node:path";
import { Command } from "commander";
import { InputError } from "../../intents/errors.ts";
import { parse, readYaml } from "../../intents/input/parse.ts";
import { wholeNumber } from "../../launch/flags.ts";
import { runProgram } from "../../launch/program.ts";
import { z } from "zod";
import { readCases, Trial } from "./trial.ts";

const program = new Command("mcp-trial")
  .option("--trial <folder>", "with cases.yaml, and calls.jsonl once begun", join(import.meta.dirname!, "kept"));
const trial = () => new Trial(program.opts().trial);
const aboutCase = (name: string) => program.command(name).argument("<case>", "its number", wholeNumber(1));

function unfinished(number: number) {
  const one = trial().case(number);
  if (one.replies.length < one.say.length) return one;
  throw new InputError("That case is finished.");
}

program.command("validate").argument("<file>").description("check cases as they are written").action(async (file) => {
  const { flawOf } = await import("./judge.ts"), cases = readCases(file);
  const flaws = cases.flatMap((one) => [flawOf(one) ?? []].flat().map((flaw) => `${one.name}: ${flaw}`));
  if (flaws.length > 0) throw new InputError(flaws.join("\n"));
  console.log(`${cases.length} cases are well formed.`);
});

program.command("tools").description("print all that the server tells a model").action(async () => {
  await using table = await (await import("./table.ts")).openTable([{ label: "block" }]);
  console.log(table.client.getInstructions());
  for (const { name, description, inputSchema } of (await table.client.listTools()).tools) {
    console.log(`\n## ${name}\n${description}\nInput: ${JSON.stringify(inputSchema)}`);
  }
});

aboutCase("hear").description("print what the user says").action((number) => {
  const { say, replies } = unfinished(number);
  console.log(`User: ${say[replies.length]}`);
});

aboutCase("call").argument("<tool>").argument("[json]", "its input", "{}").description("call a tool")
  .action(async (number, tool, json) => {
    const { objects, entries } = unfinished(number);
    const input = parse(z.record(z.string(), z.unknown()), readYaml(json, "input"));
    await using table = await (await import("./table.ts")).openTable(objects, entries);
    const { content, ...outcome } = await table.call(tool, input);
    trial().append({ case: number, tool, input, ...outcome });
    for (const part of content) {
      if (part.type === "text") {
        // A plan that was made again has a new id, which the model has not heard of.
        console.log(tool === "execute" && outcome.plan ? part.text.replace(outcome.plan, `${input.plan}`) : part.text);
      }
      if (part.type !== "image") continue;
      const path = Deno.makeTempFileSync({ prefix: "table-", suffix: part.mimeType.replace("image/", ".") });
      Deno.writeFileSync(path, Uint8Array.fromBase64(part.data));
      console.log(`Picture: ${path}`);
    }
  });

aboutCase("reply").argument("<text>").description("answer the user, and end the turn").action((number, reply) => {
  const { say, replies } = unfinished(number), next = say[replies.length + 1];
  trial().append({ case: number, reply });
  console.log(next === undefined ? "The case is finished." : `User: ${next}`);
});

program.command("judge", { isDefault: true }).argument("[case...]").description("replay the log, and judge each case")
  .action(async (chosen: string[]) => {
    const { report, verdictOn } = await import("./judge.ts");
    const { textOf } = await import("../../telemetry/pages/text.ts");
    const logged = trial(), numbers = chosen.length > 0 ? chosen.map(Number) : logged.cases.map((_, i) => i + 1);
    console.log(textOf(report(await Array.fromAsync(numbers, (number) => verdictOn(logged, number)))));
  });

await runProgram(program);
