import assert from "node:assert/strict";
import { html } from "./html.ts";
import { drawFacts, drawSection, renderPage } from "./page.ts";

const HOSTILE = `"><script>alert('x')</script><img src=x> & </svg>`;

Deno.test("values in markup are text, in lists and attributes too, and markup nests", () => {
  const item = (text) => html`<i title="${text}">${text}</i>`;
  assert.equal(String(html`${[item(`"<`), false, undefined, 0]}`), '<i title="&quot;&lt;">&quot;&lt;</i>0');
});

Deno.test("no text of a user's becomes an element, anywhere on a page", async () => {
  const points = [1, 2].map((x) => ({ x, y: { value: x, low: 0, high: 3 }, series: HOSTILE + x, panel: HOSTILE + x }));
  const chart = { title: HOSTILE, caption: HOSTILE, x: { title: HOSTILE }, y: { title: HOSTILE }, points };
  const section = await drawSection({
    title: HOSTILE,
    note: HOSTILE,
    table: { columns: [HOSTILE], rows: [[HOSTILE]] },
    charts: [{ ...chart, kind: "lines" }, { ...chart, kind: "bars", points: [{ x: HOSTILE, y: 1 }] }],
  });
  const page = renderPage({
    title: HOSTILE,
    subtitle: HOSTILE,
    banner: HOSTILE,
    body: [section, drawFacts({ [HOSTILE]: HOSTILE })],
  });
  assert.doesNotMatch(page, /<script|<img/);
  assert.equal(page.match(/<\/svg>/g).length, 2);
  assert.match(page, /&lt;script&gt;/);
});

Deno.test("a chart leaves out what cannot be drawn", async () => {
  const points = [undefined, 0, Infinity, 10, 100].map((y, x) => ({ x, y }));
  const chart = { kind: "lines", title: "t", x: { title: "x" }, y: { title: "y", log: true }, points };
  const markup = String(await drawSection({ title: "t", charts: [chart] }));
  assert.equal(markup.match(/aria-roledescription="circle"/g).length, 2);
  assert.doesNotMatch(markup, /NaN/);
});

Deno.test("bidirectional controls are shown as escapes, in charts too, and right-to-left text stays", async () => {
  const label = "כוס\u202e\u2066";
  const chart = { kind: "bars", title: label, x: { title: label }, y: { title: "y" }, points: [{ x: label, y: 1 }] };
  const section = await drawSection({ title: label, charts: [chart], table: { columns: [label], rows: [[label]] } });
  const page = renderPage({ title: label, body: section });
  assert.doesNotMatch(page, /\p{Bidi_Control}/u);
  assert.match(page, /<td class="text">כוס\\u202e\\u2066</);
  assert.match(page, /<text[^>]*>כוס\\u202e/);
});
