import { Command, Option } from "commander";
import { InputError } from "../../intents/errors.ts";
import { DEFAULT_MODEL, defaultModel } from "../home.ts";

interface Flags {
  readonly fromHub?: string;
  readonly stop?: true;
}

export const ollamaCommand: Command = new Command("ollama")
  .description("start a local Ollama, get a model, and make it your default")
  .argument("[model]", `the model's name in Ollama (default: the last one set up, or else ${DEFAULT_MODEL})`)
  .option("--from-hub <id>", "get it from Hugging Face: OWNER/NAME, or OWNER/NAME:QUANTISATION for a GGUF file")
  .addOption(new Option("--stop", "end the Ollama that this command started").conflicts("fromHub"))
  .action((model: string | undefined, flags: Flags) => flags.stop ? stop(model) : setUp(model, flags.fromHub));

async function setUp(given: string | undefined, hubId: string | undefined): Promise<void> {
  const { nameAfter, setUpModel } = await import("../ollama/set_up.ts");
  const { importFromHub, pullModel } = await import("../ollama/models.ts");
  const model = given ?? (hubId === undefined ? defaultModel() : nameAfter(hubId));
  await setUpModel(model, (url) => hubId === undefined ? pullModel(url, model) : importFromHub(url, model, hubId));
}

async function stop(model: string | undefined): Promise<void> {
  if (model !== undefined) throw new InputError("--stop ends the whole server. Leave out the model's name.");
  const { stopOllama } = await import("../ollama/server.ts");
  console.log(await stopOllama() > 0 ? "Ollama has ended." : "No Ollama that afford started is running.");
}
