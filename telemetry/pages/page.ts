import { printable } from "../../system/terminal.ts";
import { drawChart } from "./chart.ts";
import { type Content, type Html, html, trusted } from "./html.ts";
import { type DataTable, formatCell, type Section, type TableCell } from "./sections.ts";

export interface Page {
  readonly title: string;
  readonly subtitle?: string;
  /** What the reader must not miss. */
  readonly banner?: string;
  /** Rules to add to the shared style sheet. */
  readonly style?: Html;
  readonly body: Content;
}

const STYLE = `
  :root { --ink: #1d2430; --muted: #5b6675; --rule: #e3e7ec; --accent: #0072b2; --wash: #f5f7fa; }
  * { box-sizing: border-box; }
  body { margin: 0 auto; padding: 40px 24px 64px; max-width: 1120px; color: var(--ink); background: white;
    font: 15px/1.5 system-ui, sans-serif; }
  h1 { margin: 0; font-size: 30px; letter-spacing: -0.02em; }
  h2 { margin: 44px 0 8px; padding-top: 20px; border-top: 1px solid var(--rule); font-size: 20px; }
  p { max-width: 100ch; }
  code, pre { font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
  .subtitle, .note { margin: 4px 0 16px; color: var(--muted); }
  .banner { max-width: none; padding: 12px 16px; border-left: 4px solid var(--accent); background: var(--wash); }
  .charts { display: flex; flex-wrap: wrap; align-items: flex-end; gap: 16px 32px; margin-bottom: 16px; }
  .chart { margin: 0; max-width: 100%; }
  .chart svg { max-width: 100%; height: auto; }
  .chart figcaption { width: 0; min-width: 100%; margin-bottom: 4px; color: var(--muted); font-size: 13px; }
  .chart b { color: var(--ink); font-size: 14px; }
  .scroll { overflow-x: auto; }
  table { border-collapse: collapse; min-width: 60%; font-size: 14px; font-variant-numeric: tabular-nums; }
  th, td { padding: 5px 12px; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
  th { border-bottom-color: var(--ink); vertical-align: bottom; font-size: 13px; }
  tbody tr:hover { background: var(--wash); }
  .reference { background: var(--wash); color: var(--muted); font-style: italic; }
  .number { text-align: right; }
  td.number { white-space: nowrap; }
  td small { display: block; color: var(--muted); font-size: 11px; line-height: 1.2; }
  dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 20px; font-size: 14px; }
  dt { color: var(--muted); }
  dd { margin: 0; overflow-wrap: anywhere; }
`;

const META = `
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
`;

/** A whole page. It loads nothing and runs no script, and tells the browser so. */
export function renderPage({ title, subtitle, banner, style, body }: Page): string {
  const head = html`<title>${title}</title>${trusted(`<style>${STYLE}${style ?? ""}</style>`)}`;
  const content = [
    html`<h1>${title}</h1>`,
    subtitle && html`<p class="subtitle">${subtitle}</p>`,
    banner && html`<p class="banner">${banner}</p>`,
    body,
  ];
  const page = `<!DOCTYPE html>\n<html lang="en"><head>${META}${head}</head><body>${html`${content}`}</body></html>\n`;
  // These would let a label reorder the text around it. Charts hold labels too, so the whole page is searched.
  return page.replaceAll(/\p{Bidi_Control}/gu, printable);
}

export async function drawSection({ title, note, charts = [], table }: Section): Promise<Html> {
  return html`<section>
    <h2>${title}</h2>
    ${note && html`<p class="note">${note}</p>`}
    <div class="charts">${await Promise.all(charts.map(drawChart))}</div>
    ${table && drawTable(table)}
  </section>`;
}

export function drawTable({ columns, rows, references = [] }: DataTable): Html {
  const classes = columns.map((_, i) => rows.every((row) => typeof row[i] === "string") ? "text" : "number");
  const drawCell = (cell: TableCell, i: number) => {
    const { value, interval } = formatCell(cell);
    return html`<td class="${classes[i]}">${value}${interval && html`<small>${interval}</small>`}</td>`;
  };
  return html`
    <div class="scroll">
      <table>
        <thead>
          <tr>${columns.map((column, i) => html`<th class="${classes[i]}">${column}</th>`)}</tr>
        </thead>
        <tbody>${rows.map((row, i) =>
          html`<tr class="${references.includes(i) && "reference"}">${row.map(drawCell)}</tr>`
        )}</tbody>
      </table>
    </div>
  `;
}

/** Names with their values, such as what a result was made from. */
export function drawFacts(facts: Readonly<Record<string, Content>>): Html {
  return html`<dl>${
    Object.entries(facts).map(([name, value]) =>
      html`
        <dt>${name}</dt>
        <dd>${value}</dd>
      `
    )
  }</dl>`;
}
