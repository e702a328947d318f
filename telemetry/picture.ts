/** The camera's picture with outlines and names, as SVG that needs no style sheet and no other file. */
import { boundsOf, type Point } from "../intents/geometry.ts";
import type { Outline, Picture } from "../intents/photograph.ts";
import { printable } from "../system/terminal.ts";
import { type Html, html } from "./pages/html.ts";
import { abridgedCaption, middleOf, nearestIn, placeCaptions } from "./report/captions.ts";

/** Bright enough for any table, and told apart by the colour-blind. */
export const OUTLINE_COLOURS = { seen: "#5ce1ff", hidden: "#ffffff", obstacle: "#ff7a9e", moves: "#ffd23f" } as const;

const INK = "#14171c";

/** How many lines of text would fill the picture's width, at the least. */
const LINES = 48;

export const colourOfOutline = ({ kind, moves }: Outline): string => OUTLINE_COLOURS[moves ? "moves" : kind];

/** The label, and the id by which a person names the object. An id that was made from the label is shown alone. */
export function captionOfOutline({ id, label, kind }: Outline): string {
  if (kind === "obstacle") return "obstacle";
  const words = id.replace(/_\d+$/, "") === label.replaceAll(" ", "_") ? id : `${label} (${id})`;
  // XML cannot hold U+FFFE or U+FFFF.
  return abridgedCaption(printable(words).replaceAll(/[\uFFFE\uFFFF]/g, "?"), 48);
}

export function drawPicture({ width, height, jpeg, outlines }: Picture): Html {
  const fontSize = width / Math.max(LINES, 12 * Math.sqrt(outlines.length)), line = fontSize / 8;
  const ordered = outlines.toSorted((a, b) => Number(a.moves ?? false) - Number(b.moves ?? false));
  const strokes = ordered.map((outline) => {
    const { points, target, kind } = outline, colour = colourOfOutline(outline);
    const dashes = html`stroke-dasharray="${3 * line} ${2.5 * line}"`;
    return html`<g stroke="${colour}">
      <polygon points="${points.join(" ")}" ${kind === "hidden" && dashes} />
      ${target && html`<polygon points="${target.join(" ")}" ${dashes} />`}
      ${target && html`<path d="${arrow(middleOf(boundsOf(points)), middleOf(boundsOf(target)), 5 * line)}" />`}
    </g>`;
  });
  const shadows = ordered.filter(({ kind }) => kind !== "hidden")
    .map(({ points }) => html`<polygon points="${points.join(" ")}" />`);
  return html`
    <svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" class="camera"
      role="img" aria-label="the camera's picture" viewBox="0 0 ${width} ${height}">
        <image width="${width}" height="${height}" xlink:href="data:image/jpeg;base64,${jpeg}" />
        <g fill="none" stroke-linejoin="round" stroke-width="${line}">
          <g stroke="${INK}" stroke-opacity="0.55" stroke-width="${2 * line}">${shadows}</g>
          ${strokes}
        </g>
        ${drawCaptions({ width, height, outlines: ordered.toReversed() }, fontSize)}
      </svg>
  `;
}

function drawCaptions({ width, height, outlines }: Omit<Picture, "jpeg">, fontSize: number): Html {
  const captions = outlines.map((outline) => ({ words: captionOfOutline(outline), of: boundsOf(outline.points) }));
  const targets = outlines.flatMap(({ target }) => target ? boundsOf(target) : []);
  const places = placeCaptions(captions, { min: [0, 0], max: [width, height] }, fontSize, targets);
  const drawn = places.map((place, i) => {
    const { words, of } = captions[i]!, colour = colourOfOutline(outlines[i]!), { min, max } = place;
    const start = nearestIn(place, middleOf(of)), end = nearestOn(outlines[i]!.points, start), [x, y] = middleOf(place);
    return html`
      <polyline points="${start.join()} ${end.join()}" stroke="${colour}" stroke-width="${fontSize / 10}" />
      <rect x="${min[0]}" y="${min[1] - fontSize / 12}" width="${max[0] - min[0]}"
        height="${max[1] - min[1] + fontSize / 6}" rx="${fontSize / 4}" fill="${INK}" fill-opacity="0.8" />
      <text x="${x}" y="${y + fontSize / 3}" fill="${colour}">${words}</text>
    `;
  });
  return html`<g font-family="Helvetica, Arial, sans-serif" font-size="${fontSize}" text-anchor="middle">${drawn}</g>`;
}

/** The point of a polygon's edges that is nearest to another. */
function nearestOn(corners: readonly Point[], [x, y]: Point): Point {
  const feet = corners.map(([a, b], i): Point => {
    const [c, d] = corners[(i + 1) % corners.length]!, along = (x - a) * (c - a) + (y - b) * (d - b);
    const share = Math.min(1, Math.max(0, along / ((c - a) ** 2 + (d - b) ** 2) || 0));
    return [a + share * (c - a), b + share * (d - b)];
  });
  const gapTo = ([a, b]: Point) => Math.hypot(a - x, b - y);
  return feet.reduce((best, foot) => gapTo(foot) < gapTo(best) ? foot : best);
}

function arrow(from: Point, to: Point, head: number): string {
  const back = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const barb = (turn: number) => [to[0] + head * Math.cos(back + turn), to[1] + head * Math.sin(back + turn)];
  return `M${from} L${to} M${barb(0.45)} L${to} L${barb(-0.45)}`;
}
