import { Command, Option } from "commander";
import { InputError } from "../../intents/errors.ts";
import { DEFAULT_MODEL, DEFAULT_VISION_MODEL, defaultModel, defaultVisionModel } from "../../system/home.ts";
import { portNumber, sceneOption, seedOption, skillsOption, speedOption, withArmOptions } from "../flags.ts";
import { withCellOptions, withRgbdOptions } from "../simulator/flags.ts";

export const simCommand: Command = new Command("sim")
  .description("serve the built-in simulator over the rosbridge protocol, on loopback")
  .addOption(sceneOption())
  .addOption(skillsOption())
  .option("--port <n>", "0 takes a free one", portNumber, 9090)
  .addOption(speedOption(1))
  .addOption(seedOption())
  .option("--allow-origin <origin...>", "also accept web pages from these origins")
  .option("--guide", "guide the arm by hand: type `touch ID`, `touch X Y [Z]` or `home`")
  .action(async (flags) => await (await import("../simulator/serve.ts")).serveSimulator(flags));
withRgbdOptions(withCellOptions(withArmOptions(simCommand)));

export const gazeboCommand: Command = new Command("gazebo")
  .description("run the built-in arm in Gazebo, behind real ROS 2 and rosbridge, as the robot `gazebo`")
  .option("--scene <file>", "a scene file (default: the demo's tower)")
  .addOption(seedOption())
  .addOption(new Option("--camera <kind>", "give the agent colour and depth images, and no poses").choices(["rgbd"]))
  .option("--window", "open Gazebo's window")
  .option("--yes", "download and install what is needed without asking")
  .action(async (flags) => await (await import("../gazebo/serve.ts")).serveGazebo(flags));

export const ollamaCommand: Command = new Command("ollama")
  .description("start a local Ollama, get a model, and make it your default")
  .argument("[model]", `the model's name in Ollama (default: the last one set up, or else ${DEFAULT_MODEL})`)
  .option("--from-hub <id>", "get it from Hugging Face: OWNER/NAME, or OWNER/NAME:QUANTISATION for a GGUF file")
  .option("--vision", `make it the model that names objects in pictures instead (default: ${DEFAULT_VISION_MODEL})`)
  .addOption(new Option("--stop", "end the Ollama that this command started").conflicts(["fromHub", "vision"]))
  .action((model, flags: OllamaFlags) => flags.stop ? stop(model) : setUp(model, flags));

interface OllamaFlags {
  readonly fromHub?: string;
  readonly vision?: true;
  readonly stop?: true;
}

async function setUp(given: string | undefined, { fromHub: hubId, vision }: OllamaFlags): Promise<void> {
  const { importFromHub, nameAfter, pullModel, setUpModel } = await import("../ollama/models.ts");
  const usual = () => vision ? defaultVisionModel() ?? DEFAULT_VISION_MODEL : defaultModel();
  const model = given ?? (hubId === undefined ? usual() : nameAfter(hubId));
  const get = (url: URL) => hubId === undefined ? pullModel(url, model) : importFromHub(url, model, hubId);
  await setUpModel(model, get, { vision });
}

async function stop(model: string | undefined): Promise<void> {
  if (model !== undefined) throw new InputError("--stop ends the whole server. Leave out the model's name.");
  const { stopOllama } = await import("../ollama/server.ts");
  console.log(await stopOllama() > 0 ? "Ollama has ended." : "No Ollama that afford started is running.");
}
