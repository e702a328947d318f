import process from "node:process";
import { SingleBar } from "cli-progress";
import TextTable from "cli-table3";
import { printable } from "../launch/terminal.ts";
import { describeDuration } from "./forecast.ts";
import { type Cell, formatCell, type Section, type Table } from "./sections.ts";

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

function tableOf({ columns, rows }: Table): string {
  const drawCell = (cell: Cell) => {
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

/** A bar with the time left on standard error, or a line every half minute where that is no terminal. */
export class Progress implements Disposable {
  readonly #bar = new SingleBar({
    format: "{bar} {value}/{total} episodes{left}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 30,
    stream: process.stderr,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  #startedAt = 0;

  show(done: number, total: number): void {
    if (done === 0) {
      this.#startedAt = performance.now();
      if (total > 0) this.#bar.start(total, 0, { left: "" });
      return;
    }
    const seconds = (performance.now() - this.#startedAt) / 1000 * (total - done) / done;
    this.#bar.update(done, { left: done < total ? `, about ${describeDuration(seconds)} left` : "" });
    if (done === total) this.#bar.stop();
  }

  [Symbol.dispose](): void {
    this.#bar.stop();
  }
}
