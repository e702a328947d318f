import type { TopLevelSpec } from "vega-lite";
import { type Html, html, trusted } from "./html.ts";

export interface DataPoint {
  /** A category for bars, a number for lines. */
  readonly x: string | number;
  /** An estimate is drawn with its interval. A point without a value is left out. */
  readonly y: number | { readonly value: number; readonly low?: number; readonly high?: number } | undefined;
  /** Each has a colour. */
  readonly series?: string;
  /** Each has a small chart of its own. */
  readonly panel?: string;
  /** A figure to compare with and not a measurement of ours: a diamond among bars, a dashed line among lines. */
  readonly reference?: boolean;
}

export interface Axis {
  readonly title: string;
  readonly log?: boolean;
  readonly domain?: readonly [number, number];
}

export interface Chart {
  readonly kind: "bars" | "lines";
  readonly title: string;
  readonly x: Axis;
  readonly y: Axis;
  /** Categories, series and panels are shown in the order in which they first appear. */
  readonly points: readonly DataPoint[];
  readonly caption?: string;
}

/** Okabe and Ito's colours, which stay apart for colour-blind readers. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6b6b6b", "#b8a900"];

const INK = "#1d2430", MUTED = "#5b6675", RULE = "#e3e7ec";

const THEME = {
  font: "system-ui, sans-serif",
  view: { stroke: null },
  range: { category: COLOURS },
  axis: {
    labelColor: MUTED,
    titleColor: MUTED,
    labelFontSize: 11,
    titleFontSize: 12,
    titleFontWeight: "normal",
    gridColor: RULE,
    domainColor: RULE,
    tickColor: RULE,
  },
  legend: { orient: "top", title: null, labelColor: INK, labelFontSize: 12, labelLimit: 320, symbolOpacity: 1 },
  header: { title: null, labelColor: INK, labelFontSize: 12, labelFontWeight: 600 },
} as const;

/** A chart as a figure with inline SVG, which needs no script. */
export async function drawChart(chart: Chart): Promise<Html> {
  // These are slow to load, and many pages have no chart.
  const [{ parse, View }, { compile }] = await Promise.all([import("vega"), import("vega-lite")]);
  const view = new View(parse(compile(specOf(chart)).spec), { renderer: "none" });
  const svg = await view.toSVG();
  view.finalize();
  return html`<figure class="chart">
    <figcaption><b>${chart.title}</b> ${chart.caption}</figcaption>${trusted(svg)}
  </figure>`;
}

function rowsOf({ points, y: axis }: Chart) {
  const [least, most] = axis.domain ?? [-Infinity, Infinity];
  const drawable = (value: number | undefined) =>
    value === undefined || !Number.isFinite(value) || (axis.log && value <= 0)
      ? undefined
      : Math.min(most, Math.max(least, value));
  return points.flatMap(({ x, y, series = "", panel = "", reference = false }) => {
    const { value, low, high } = typeof y === "object" ? y : { value: y, low: undefined, high: undefined };
    if (drawable(value) === undefined) return [];
    return [{ x, y: drawable(value), low: drawable(low), high: drawable(high), series, panel, reference }];
  });
}

function specOf(chart: Chart): TopLevelSpec {
  const rows = rowsOf(chart);
  const inOrder = <K extends "x" | "series" | "panel">(key: K) => [...new Set(rows.map((row) => row[key]))];
  const [series, panels] = [inOrder("series"), inOrder("panel")];
  const color = { field: "series", scale: { domain: series }, ...series.length < 2 && { legend: null } };
  const width = panels.length > 2 ? 270 : panels.length > 1 ? 410 : 440;
  const spec = { width, height: 210, ...chart.kind === "bars" ? bars(chart, color, series) : lines(chart, color) };
  const shared = { data: { values: rows }, config: THEME, background: "transparent" };
  if (panels.length < 2) return { ...shared, ...spec } as TopLevelSpec;
  return { ...shared, facet: { field: "panel", sort: panels }, columns: 3, spec } as TopLevelSpec;
}

const numeric = (field: string, { title, log, domain }: Axis) => ({
  field,
  type: "quantitative",
  title,
  scale: { ...log && { type: "log" }, ...domain && { domain: [...domain] } },
  axis: { tickCount: 5, ...log && { format: "~g" } },
});

const only = (filter: string) => ({ transform: [{ filter }] });
const HAS_INTERVAL = "isValid(datum.low) && isValid(datum.high)";

function bars({ x, y }: Chart, color: object, series: string[]) {
  return {
    encoding: {
      x: {
        field: "x",
        type: "nominal",
        title: x.title || null,
        sort: null,
        axis: { labelAngle: 0, labelOverlap: false },
      },
      xOffset: { field: "series", scale: { domain: series } },
    },
    layer: [
      { ...only("!datum.reference"), mark: "bar", encoding: { y: { ...numeric("y", y), stack: null }, color } },
      {
        ...only(HAS_INTERVAL),
        mark: { type: "rule", color: INK, strokeWidth: 1.2 },
        encoding: { y: numeric("low", y), y2: { field: "high" } },
      },
      {
        ...only("datum.reference"),
        mark: { type: "point", shape: "diamond", size: 70, stroke: INK, strokeWidth: 1.4, fill: "white", opacity: 1 },
        encoding: { y: numeric("y", y) },
      },
    ],
  };
}

/** Up to so many values of x each get a tick of their own. */
const MOST_TICKS = 8;

function lines({ x, y, points }: Chart, color: object) {
  const value = { y: numeric("y", y) };
  const swept = [...new Set(points.map((point) => point.x))], across = numeric("x", x);
  return {
    encoding: {
      x: swept.length <= MOST_TICKS ? { ...across, axis: { values: swept, format: ".6~g" } } : across,
      color,
    },
    layer: [
      {
        ...only(HAS_INTERVAL),
        mark: { type: "area", opacity: 0.16 },
        encoding: { y: { ...numeric("low", y), stack: null }, y2: { field: "high" } },
      },
      { ...only("datum.reference"), mark: { type: "line", strokeDash: [5, 4], strokeWidth: 1.5 }, encoding: value },
      { ...only("!datum.reference"), mark: { type: "line", strokeWidth: 2 }, encoding: value },
      { ...only("!datum.reference"), mark: { type: "circle", size: 32, opacity: 1 }, encoding: value },
    ],
  };
}
