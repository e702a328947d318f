import { type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { quantile, sum } from "../../telemetry/statistics.ts";
import type { LookErrors } from "../counterparts.ts";
import type { Episode } from "../suite.ts";

/** How well the first look of each episode measured the table, where episodes have that in `details.look`. */
export function lookSections(episodes: readonly Episode[]): Section[] {
  const looks = episodes.flatMap(({ details }) => (details as { look?: LookErrors } | undefined)?.look ?? []);
  if (looks.length === 0) return [];
  const error = (key: "position" | "size", share: number) => () => quantile(looks.flatMap((it) => it[key]), share);
  const table = tabulate([looks], {
    "objects": () => sum(looks.map(({ objects }) => objects)),
    "found": () => sum(looks.map(({ position }) => position.length)),
    "wrong form": () => sum(looks.map(({ misformed }) => misformed)),
    "spurious": () => sum(looks.map(({ spurious }) => spurious)),
    "position, median (mm)": error("position", 0.5),
    "position, 95 % (mm)": error("position", 0.95),
    "size, median (mm)": error("size", 0.5),
    "size, 95 % (mm)": error("size", 0.95),
  });
  return [{
    title: "The first look",
    note: "Against the simulator's true boxes. A size's error is its worst side's.",
    table,
  }];
}
