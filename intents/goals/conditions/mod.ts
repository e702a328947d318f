import type { ConditionReader } from "../selectors/clause.ts";
import { apartReader, betweenReader, nearReader, sideReader } from "./beside.ts";
import { figureReader } from "./figure.ts";
import { groupsReader } from "./groups.ts";
import { insideReader, outsideReader } from "./inside.ts";
import { onReader } from "./on.ts";
import { offsetReader, placeReader, shiftReader } from "./place.ts";
import { polygonReader } from "./polygon.ts";
import { pyramidReader } from "./pyramid.ts";
import { rowReader } from "./row.ts";
import { stackReader } from "./stack.ts";
import { togetherReader } from "./together.ts";

/** The keys of the goal language. To add one, write its reader in this folder and list it here. */
export const CONDITIONS: ReadonlyMap<string, ConditionReader> = new Map(Object.entries({
  stack: stackReader,
  inside: insideReader,
  together: togetherReader,
  groups: groupsReader,
  on: onReader,
  outside: outsideReader,
  place: placeReader,
  near: nearReader,
  apart: apartReader,
  left_of: sideReader("left_of"),
  right_of: sideReader("right_of"),
  behind: sideReader("behind"),
  in_front_of: sideReader("in_front_of"),
  between: betweenReader,
  offset: offsetReader,
  shift: shiftReader,
  row: rowReader,
  polygon: polygonReader,
  figure: figureReader,
  pyramid: pyramidReader,
}));
