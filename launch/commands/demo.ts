import { Command } from "commander";
import { InputError } from "../../intents/errors.ts";
import { armOptions } from "../arm_flags.ts";
import { jsonOption, modelOption, seedOption, speedOption, type TaskFlags } from "../flags.ts";
import { withViewerOptions } from "../viewer/options.ts";

export const demoCommand: Command = withViewerOptions(armOptions(new Command("demo")))
  .description("rebuild a tower in the built-in simulator; needs no set-up")
  .addOption(modelOption())
  .addOption(seedOption())
  .addOption(speedOption(2))
  .addOption(jsonOption())
  .action(async (flags: TaskFlags) => {
    const [{ perform }, { DEMO_SCENE }, { withPage }] = await Promise.all([
      import("../task.ts"),
      import("../demo_scene.ts"),
      import("../viewer/demo_page.ts"),
    ]);
    const model = flags.model ?? await modelAtHand();
    await withPage(
      flags,
      (record) => perform({ flags: { ...flags, model, record, yes: true }, moves: true, demo: DEMO_SCENE }),
    );
  });

/** The default model if Ollama has it, and otherwise "none". Only the demo falls back like this. */
async function modelAtHand(): Promise<string> {
  const [{ connectOllama }, { defaultModel }, { say }] = await Promise.all([
    import("../../agent/ollama.ts"),
    import("../home.ts"),
    import("../terminal.ts"),
  ]);
  try {
    return (await connectOllama({ model: defaultModel() })).identity.name;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    say(
      `Planning without an LLM, since Ollama does not serve ${defaultModel()}; \`deno task ollama\` gets it.`,
      "yellow",
    );
    return "none";
  }
}
