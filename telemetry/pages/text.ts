import TextTable from "cli-table3";
import { printable } from "../../system/terminal.ts";
import { type DataTable, formatCell, type Section, type TableCell } from "./sections.ts";

const LINE = /\S.{0,118}(?=\s|$)|\S+/g;

const wrapped = (text: string): string => printable(text).match(LINE)?.join("\n") ?? "";

/** Sections as plain text, without their charts. */
export function textOf(sections: readonly Section[]): string {
  return sections.filter(({ table, charts }) => table || !charts).map(({ title, note, table }) =>
    [printable(title), note && wrapped(note), table && tableOf(table)].filter(Boolean).join("\n")
  ).join("\n\n");
}

const BORDERS = ["top", "top-mid", "top-left", "top-right", "bottom", "bottom-mid", "bottom-left", "bottom-right"];
const RULES = ["left", "left-mid", "mid", "mid-mid", "right", "right-mid"];

function tableOf({ columns, rows }: DataTable): string {
  const drawCell = (cell: TableCell) => {
    const { value, interval } = formatCell(cell);
    return printable(value) + (interval ? `\n${interval}` : "");
  };
  const table = new TextTable({
    head: columns.map((column) => printable(column).replaceAll(/(.{6,}?) /g, "$1\n")),
    chars: { ...Object.fromEntries([...BORDERS, ...RULES].map((name) => [name, ""])), middle: "│" },
    style: { head: [], border: [], compact: true },
  });
  for (const row of rows) table.push(row.map(drawCell));
  return table.toString().replaceAll(/ +$/gm, "");
}
