/**
 * The figures in docs/results.md are of HuggingFaceTB/SmolVLM-500M-Instruct, which Ollama 0.24 cannot import itself.
 * Download it into smolvlm/, and convert it with llama.cpp's scripts. The third keeps a crop from becoming many tiles.
 *
 *     python convert_hf_to_gguf.py smolvlm --outtype q8_0 --outfile text.gguf
 *     python convert_hf_to_gguf.py smolvlm --outtype q8_0 --outfile mmproj.gguf --mmproj
 *     python gguf-py/gguf/scripts/gguf_set_metadata.py --force mmproj.gguf clip.vision.preproc_image_size 512
 *
 * Then run `ollama create smolvlm` with this Modelfile:
 *
 *     FROM ./text.gguf
 *     FROM ./mmproj.gguf
 *     TEMPLATE """<|im_start|>{{ range .Messages }}{{ if eq .Role "system" }}System{{ else if eq .Role "user" }}User{{ else }}Assistant{{ end }}: {{ .Content }}<end_of_utterance>
 *     {{ end }}Assistant:"""
 *     PARAMETER stop <end_of_utterance>
 * @module
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
// @ts-types="@types/pluralize"
import pluralize from "pluralize";
import { z } from "zod";
import { ModelClient } from "../../agent/models/client.ts";
import { guessName } from "../../agent/naming/vision.ts";
import { describes, wordsOf } from "../../intents/catalogue.ts";
import { InputError } from "../../intents/errors.ts";
import { word } from "../../intents/input/fields.ts";
import { parse } from "../../intents/input/parse.ts";
import { readYamlFile } from "../../system/files.ts";
import { decodeJpeg } from "../../system/images.ts";
import { tabulate } from "../../telemetry/pages/sections.ts";
import { groupsBy, quantile } from "../../telemetry/statistics.ts";
import { doneOf, valuesOf } from "../results/measures.ts";
import { defineSuite, type Episode } from "../suite.ts";

const pixel = z.number().nonnegative();

const boxesSchema = z.array(z.object({
  scene: word,
  kind: word,
  box: z.tuple([pixel, pixel, pixel, pixel])
    .refine(([left, top, right, bottom]) => left < right && top < bottom, "expected left, top, right and bottom"),
})).min(1);

const singular = (words: string): string => wordsOf(words).map((word) => pluralize.singular(word)).join(" ");

/** Whether a goal that asks for the kind would find an object of this name. A true but vaguer name is wrong. */
export const isRight = (name: string, kind: string): boolean => describes(singular(kind), singular(name));

export default defineSuite({
  name: "naming",
  summary: "A vision model names the objects in boxes of real pictures, as it does for a robot.",
  path: "a folder of frames",
  settings: z.strictObject({ boxes: z.string().min(1).optional() }),
  // A picture costs about as much as this many tokens of text.
  model: { usual: "none", callTokens: [600, 4] },

  async cases({ path, settings: { boxes = join(path!, "boxes.json") }, source }) {
    if (source.kind === "none") throw new InputError("The suite naming needs a vision model: --model NAME.");
    return parse(boxesSchema, await readYamlFile(boxes)).map(({ scene, kind, box }, index) => {
      const file = join(path!, scene, "color.jpg");
      if (!existsSync(file)) throw new InputError(`${boxes}: there is no ${file}. Each scene is a folder within PATH.`);
      return { name: `${index + 1}: ${scene}`, method: "crop", factors: { kind }, calls: 1, file, box };
    });
  },

  async run({ file, box: [left, top, right, bottom], factors: { kind } }, { model, signal }) {
    const { data: colour, ...size } = decodeJpeg(readFileSync(file));
    let reply: string | undefined, seconds: number | undefined;
    const client = new ModelClient(model!, {
      emit: (event) => event.type === "answered" && ({ text: reply, seconds } = event.reply),
    });
    const name = await guessName(client, { ...size, colour }, { min: [left, top], max: [right, bottom] }, signal);
    const verdict = name !== undefined && isRight(name, kind)
      ? { status: "done" as const }
      : { status: "failed" as const, reason: name ?? "no name" };
    const cost = { steps: 0, llmCalls: client.calls, planningMs: 0 };
    return { ...verdict, ...cost, metrics: { named: Number(name !== undefined), seconds }, details: { name, reply } };
  },

  report(episodes) {
    const wrongIn = (group: readonly Episode[]) => [...new Set(group.flatMap(({ reason }) => reason ?? []))].join(", ");
    const kinds = groupsBy(episodes, ({ factors }) => factors.kind);
    return [{
      title: "Names from crops",
      note: "A name is right if it has the box's kind among its words, or a word that goals take to mean the same.",
      table: tabulate([episodes, ...kinds], {
        "Kind": (group) => group === episodes ? "all" : group[0]!.factors.kind,
        "Crops": (group) => group.length,
        "Right": doneOf,
        "Not named": (group) => valuesOf(group, "named").filter((named) => !named).length,
        "Median seconds": (group) => quantile(valuesOf(group, "seconds"), 0.5),
        "Wrong names": (group) => group === episodes ? "" : wrongIn(group),
      }),
    }];
  },
});
