import type { SceneMessage, SearchNode } from "../foxglove/messages.ts";
import { type Content, type Html, html } from "../pages/html.ts";
import { drawTable } from "../pages/page.ts";
import { formatNumber } from "../pages/sections.ts";
import { drawPicture } from "../picture.ts";
import type { RecordedMove, RecordedPlan, RecordedTask } from "./recorded_run.ts";
import { drawScene } from "./table_picture.ts";

/** One goal or instruction, with its plans and moves in the order in which they came. */
export function drawTask(
  { state: { instruction, goal, status, reason }, firstScene, firstPicture, entries }: RecordedTask,
): Html {
  const cards = entries.map((entry) => {
    if (entry.kind === "plan") return drawPlanning(entry);
    if (entry.kind === "move") return drawMove(entry);
    return card(html`Begun: ${entry.words} ${badge("not finished", false)}`, "");
  });
  const unmoved = firstScene && !entries.some(({ kind }) => kind === "move");
  const start = [
    unmoved && picture("The table", drawScene(firstScene, [firstScene])),
    firstPicture && picture("The camera at the start", drawPicture(firstPicture)),
  ];
  const ending = badge(status || "no ending was recorded", status === "done" || status === "answered");
  return html`<section>
    <h2>${instruction ? `“${instruction}”` : `Goal: ${goal}`} ${ending}</h2>
    ${instruction && goal && html`<p>Goal: ${goal}</p>`}
    ${reason && html`<p class="note">${reason}</p>`}
    ${start.some(Boolean) && html`<div class="pair">${start}</div>`}
    ${cards}
  </section>`;
}

function drawPlanning({ plan: { steps, simulations, refusals, surprises }, tree }: RecordedPlan): Html {
  const rows = steps.map(({ words, context, affordance, doubted }, index) => [
    `${index + 1}. ${words}`,
    context,
    affordance < 0 ? undefined : affordance,
    doubted ? "doubted" : "",
  ]);
  const why = surprises.length > 0 && html`<p class="note">Not as expected: ${surprises.join(", ")}.</p>`;
  const refused = html`
    <details>
      <summary>What the guard ruled out</summary>
      <ul>${refusals.map((refusal) => html`<li>${refusal}</li>`)}</ul>
    </details>
  `;
  return card("Plan", [
    why,
    drawTable({ columns: ["Step", "Context", "Affordance", ""], rows }),
    html`<details class="tree">
      <summary>The most visited branches of the search tree, from ${simulations} simulations</summary>
      ${branchesOf(tree.slice(1)).map((branch) => drawBranch(branch, tree[0]?.visits ?? 1))}
    </details>`,
    refusals.length > 0 && refused,
  ]);
}

/** Splits nodes in depth-first order into the subtrees of the shallowest ones. */
function branchesOf(nodes: readonly SearchNode[]): SearchNode[][] {
  const starts = nodes.flatMap(({ depth }, index) => depth === nodes[0]!.depth ? [index] : []);
  return starts.map((start, i) => nodes.slice(start, starts[i + 1]));
}

function drawBranch([node, ...below]: readonly SearchNode[], allVisits: number): Html {
  const { label, visits, value } = node!, children = branchesOf(below);
  const figures = `${visits} ${visits === 1 ? "visit" : "visits"}, value ${formatNumber(value)}`;
  const line = html`<meter max="${allVisits}" value="${visits}"></meter> ${label} <small>${figures}</small>`;
  if (children.length === 0) return html`<div class="leaf">${line}</div>`;
  return html`<details><summary>${line}</summary>${children.map((child) => drawBranch(child, allVisits))}</details>`;
}

function drawMove(move: RecordedMove): Html {
  const { number, words, object, before, predicted, observed, differences } = move;
  const frame = [before, predicted, observed];
  const among = (ids: readonly string[], { objects }: SceneMessage) => objects.filter(({ id }) => ids.includes(id));
  const first = drawScene(before, frame, [object], among([object], predicted));
  const then = drawScene(observed, frame, [object, ...differences], among(differences, predicted));
  const surprise = differences.length > 0 ? `; dashed: the prediction for ${differences.join(", ")}` : "";
  return card(
    html`${number}. ${words} ${badge(describeOutcome(move), !wentOtherwise(move))}
      <small>${formatNumber(move.seconds)} s</small>`,
    html`<div class="pair ${move.picture && "three"}">${[
      picture("Before; dashed: the target", first),
      picture(`After${surprise}`, then),
      move.picture && picture("The camera afterwards", drawPicture(move.picture)),
    ]}</div>`,
  );
}

export const wentOtherwise = ({ result, outcome, differences }: RecordedMove): boolean =>
  (result !== "released" && result !== "succeeded") || outcome !== "as intended" || differences.length > 0;

export const describeOutcome = ({ result, outcome }: RecordedMove): string =>
  result === "released" ? outcome : `${result}: ${outcome}`;

const card = (title: Content, body: Content): Html => html`<article><h3>${title}</h3>${body}</article>`;

const picture = (caption: string, drawing: Html): Html =>
  html`<figure><figcaption>${caption}</figcaption>${drawing}</figure>`;

const badge = (words: string, good: boolean): Html =>
  html`<span class="badge ${good ? "good" : "bad"}">${words}</span>`;
