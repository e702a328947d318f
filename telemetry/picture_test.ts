import assert from "node:assert/strict";
import { DOMParser, onWarningStopParsing } from "@xmldom/xmldom";
import { drawPicture, OUTLINE_COLOURS } from "./picture.ts";
import { PICTURE } from "./test_run.ts";

const parsed = (picture) =>
  new DOMParser({ onError: onWarningStopParsing }).parseFromString(`${drawPicture(picture)}`, "image/svg+xml");
const captionsOf = (picture) => [...parsed(picture).getElementsByTagName("text")];

Deno.test("a picture is well-formed SVG in which a name stays text", () => {
  const label = "</text><script>&\"'\x00\u202e\uffff", outlines = [{ ...PICTURE.outlines[0], label }];
  const [caption] = captionsOf({ ...PICTURE, outlines });
  assert.equal(caption.textContent.trim(), "</text><script>&\"'\\u0000\\u202e? (red)");
  assert.equal(parsed({ ...PICTURE, outlines: [] }).getElementsByTagName("image").length, 1);
});

Deno.test("every caption gives its object's id, and what will move stands out", () => {
  const [first] = PICTURE.outlines, twin = { ...first, id: "red_block_2", label: "red block" };
  const outlines = [{ ...first, label: "vase" }, { ...twin, moves: true, target: first.points }];
  assert.deepEqual(
    captionsOf({ ...PICTURE, outlines }).map((text) => [text.textContent.trim(), text.getAttribute("fill")]),
    [["red_block_2", OUTLINE_COLOURS.moves], ["vase (red)", OUTLINE_COLOURS.seen]],
  );
});
