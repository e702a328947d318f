import { type Estimate, LEAST_UNANIMOUS } from "../statistics.ts";
import type { Chart } from "./chart.ts";

/** An estimate shows with its interval, and undefined as a dash. */
export type TableCell = string | number | Estimate | undefined;

export interface DataTable {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly TableCell[])[];
  /** The places of rows that are others' figures to compare with, which the page sets apart. */
  readonly references?: readonly number[];
}

/** Headings, each with the way from a row to its cell. */
export type Columns<Row> = Readonly<Record<string, (row: Row) => TableCell>>;

export function tabulate<Row>(rows: readonly Row[], columns: Columns<Row>): DataTable {
  return { columns: Object.keys(columns), rows: rows.map((row) => Object.values(columns).map((cell) => cell(row))) };
}

/**
 * A part of a report. The terminal shows all but the charts.
 * @internal
 */
export interface Section {
  readonly title: string;
  /** A paragraph of plain text. */
  readonly note?: string;
  readonly charts?: readonly Chart[];
  readonly table?: DataTable;
}

/** Three significant digits, or a whole number where that is more. */
export function formatNumber(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "–" : value > 0 ? "∞" : "-∞";
  return String(Number.isInteger(value) || Math.abs(value) >= 100 ? Math.round(value) : Number(value.toPrecision(3)));
}

/** A cell's value, and its interval if it has one. Where a few samples show no spread, their number instead. */
export function formatCell(cell: TableCell): { value: string; interval?: string } {
  if (cell === undefined) return { value: "–" };
  if (typeof cell !== "object") return { value: typeof cell === "number" ? formatNumber(cell) : cell };
  const { value, low, high, n } = cell;
  const ends = new Set([low, high].flatMap((end) => end === undefined ? [] : formatNumber(end)));
  if (ends.size === 2) return { value: formatNumber(value), interval: [...ends].join(" to ") };
  return { value: formatNumber(value), ...n < LEAST_UNANIMOUS && { interval: `n = ${n}` } };
}
