import { basename } from "node:path";
import { InputError } from "../../intents/errors.ts";
import { whyFileFailed } from "../../system/file_errors.ts";
import { PHASES } from "../foxglove/messages.ts";
import { html, trusted } from "../pages/html.ts";
import { drawFacts, drawSection, renderPage } from "../pages/page.ts";
import { formatNumber, type Section } from "../pages/sections.ts";
import { drawPicture } from "../picture.ts";
import { MOST_PICTURES, RecordedRun } from "./recorded_run.ts";
import { describeOutcome, drawTask, wentOtherwise } from "./task.ts";

const BANNERS = {
  whole: undefined,
  cut: "This recording was cut off, as by a kill or a full disk. The page shows all that it holds.",
  damaged: "This recording is damaged. The page shows what comes before the damage.",
};

const STYLE = trusted(`
  article { margin: 12px 0; padding: 12px 16px; border: 1px solid var(--rule); border-radius: 8px; }
  h3 { margin: 0 0 4px; font-size: 16px; }
  h3 small, .tree small, figcaption { color: var(--muted); font-size: 13px; font-weight: normal; }
  td.text { white-space: pre-line; overflow-wrap: anywhere; }
  summary { cursor: pointer; }
  article > details, body > details { margin-top: 10px; }
  .tree details, .tree .leaf { margin: 2px 0 2px 20px; font-size: 14px; }
  .tree .leaf { padding-left: 15px; }
  .tree meter { width: 56px; }
  .badge { margin: 0 6px; padding: 2px 10px; border-radius: 12px; font-size: 13px; white-space: nowrap;
    vertical-align: middle; }
  .good { color: #11653a; background: #dff5e7; }
  .bad { color: #8a3b00; background: #ffe9d1; }
  .pair { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 380px), 1fr)); gap: 8px 24px; }
  .three { grid-template-columns: repeat(auto-fill, minmax(min(100%, 300px), 1fr)); }
  .camera { width: 100%; max-width: 640px; border-radius: 4px; }
  .pair figure { margin: 0; }
  .scene { width: 100%; max-height: 420px; }
  .scene polygon { fill: currentColor; stroke: #1d243066; stroke-linejoin: round; }
  .scene .side, .scene .wall, .scene .rim { fill: color-mix(in srgb, currentColor 80%, black); }
  .scene .table { fill: #f4f6f9; stroke: #cdd4dd; }
  .scene .area { fill: #e8ecf2; stroke: none; }
  .scene .zone polygon, .scene .wall, .scene .rim { fill-opacity: 0.3; }
  .scene .rim { stroke: color-mix(in srgb, currentColor 55%, black); stroke-width: 2.5; }
  .scene .solid.inferred { opacity: 0.7; }
  .scene .stressed polygon { stroke: var(--ink); stroke-width: 2.5; }
  .scene .ghost polygon { fill-opacity: 0.15; stroke: var(--ink); stroke-width: 1.5; stroke-dasharray: 5 4; }
  .scene g .lit, .scene g .floor { stroke-width: 0; }
  .scene polyline { stroke: #1d243099; stroke-width: 1.5; }
  .scene text { text-anchor: middle; dominant-baseline: central; fill: var(--ink); stroke: #ffffffcc; stroke-width: 4;
    paint-order: stroke; }
  .scene text.stressed { font-weight: 600; }
`);

/** Turns a recording into a page. A file that is at `out` already is an `InputError`, unless `replace` is set. */
export async function writeReport(recording: string, out: string, { replace = false } = {}): Promise<void> {
  const page = await pageOf(await RecordedRun.read(recording), basename(recording));
  try {
    await Deno.writeTextFile(out, page, { createNew: !replace });
  } catch (cause) {
    const why = cause instanceof Deno.errors.AlreadyExists
      ? "it exists already. Replace it with --force, or name another with --out"
      : whyFileFailed(cause);
    throw new InputError(`Cannot write ${out}: ${why}.`, { cause });
  }
}

async function pageOf(run: RecordedRun, name: string): Promise<string> {
  const { state, start, integrity, tasks, log } = run, banner = BANNERS[integrity];
  const date = start === undefined ? "" : `, ${new Date(Number(start / 1_000_000n)).toUTCString()}`;
  const lines = log.map(({ time, message }) => `${time.toFixed(2).padStart(8)}  ${message}`);
  return renderPage({
    title: state ? `afford on ${state.robot}` : "afford",
    subtitle: `${name}${date}`,
    ...banner && { banner },
    style: STYLE,
    body: [
      drawFacts(factsOf(run)),
      tasks.map(drawTask),
      tasks.length === 0 && run.picture && html`<section><h2>The camera</h2>${drawPicture(run.picture)}</section>`,
      await Promise.all([surprisesOf(run), answersOf(run), timeOf(run)].map(drawSection)),
      html`
        <details>
          <summary>The log</summary>
          <pre>${lines.join("\n")}</pre>
        </details>
      `,
    ],
  });
}

function factsOf({ state, moves, answers, pictures, seconds }: RecordedRun): Record<string, string> {
  const calls = answers.filter(({ stored }) => !stored).length;
  return {
    ...state && { Robot: `${state.hardware ? "hardware" : "simulated"}, at ${state.url}` },
    Moves: `${moves.length}, of which ${moves.filter((move) => !wentOtherwise(move)).length} went as predicted`,
    "LLM calls": `${calls}, and ${answers.length - calls} answers from the store`,
    ...pictures > MOST_PICTURES && { Pictures: `the first ${MOST_PICTURES} of ${pictures}; the recording has all` },
    Length: `${formatNumber(seconds)} s`,
  };
}

function surprisesOf({ moves }: RecordedRun): Section {
  const title = "Where prediction and reality differed", surprises = moves.filter(wentOtherwise);
  if (moves.length === 0) return { title, note: "No move was finished." };
  if (surprises.length === 0) {
    const worst = moves.reduce((worst, { error_mm }) => Math.max(worst, error_mm), 0);
    return { title, note: `Nowhere. No object ended more than ${worst.toFixed(1)} mm from where it was predicted.` };
  }
  const rows = surprises.map((move) => [
    `${move.number}. ${move.words}`,
    describeOutcome(move),
    move.differences.join(", "),
    move.error_mm < 0 ? undefined : move.error_mm,
  ]);
  return { title, table: { columns: ["Move", "Outcome", "Not as predicted", "Off target (mm)"], rows } };
}

function answersOf({ answers }: RecordedRun): Section {
  const title = "The model's answers";
  if (answers.length === 0) return { title, note: "No language model answered anything." };
  const rows = answers.map(({ kind, question, answer, reply, usable, stored, seconds }) => [
    kind,
    question,
    usable ? answer : `unusable (${answer}): ${reply}`,
    stored ? "stored" : seconds,
  ]);
  return { title, table: { columns: ["Kind", "Question", "Answer", "Seconds"], rows } };
}

function timeOf({ secondsIn, moves }: RecordedRun): Section {
  const phases = PHASES.flatMap((phase) => secondsIn.has(phase) ? [{ x: phase, y: secondsIn.get(phase) }] : []);
  const y = { title: "seconds" }, byMove = moves.map(({ number, seconds }) => ({ x: number, y: seconds }));
  const eachMove = { title: "Each move", x: { title: "move" }, y, points: byMove };
  return {
    title: "Where the time went",
    note: "By this computer's clock. Asking is waiting for the model, and idle is the time outside any goal.",
    charts: [
      { kind: "bars", title: "In all", x: { title: "" }, y, points: phases },
      ...moves.length > 1 ? [{ kind: moves.length > 20 ? "lines" : "bars", ...eachMove } as const] : [],
    ],
    table: { columns: ["Phase", "Seconds"], rows: phases.map(({ x, y }) => [x, y]) },
  };
}
