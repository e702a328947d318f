import { apartCondition, betweenCondition, nearCondition, sideCondition } from "./beside.ts";
import { figureCondition } from "./figure.ts";
import { groupsCondition } from "./groups.ts";
import { insideCondition, outsideCondition } from "./inside.ts";
import { isCondition } from "./is.ts";
import { onCondition } from "./on.ts";
import { offsetCondition, placeCondition, shiftCondition } from "./place.ts";
import { polygonCondition } from "./polygon.ts";
import { pyramidCondition } from "./pyramid.ts";
import { rowCondition } from "./row.ts";
import { stackCondition } from "./stack.ts";
import { togetherCondition } from "./together.ts";

/** The keys of the goal language. To add one, define it in this folder and list it here. */
export const CONDITIONS = {
  stack: stackCondition,
  inside: insideCondition,
  together: togetherCondition,
  groups: groupsCondition,
  on: onCondition,
  outside: outsideCondition,
  place: placeCondition,
  near: nearCondition,
  apart: apartCondition,
  left_of: sideCondition("left_of"),
  right_of: sideCondition("right_of"),
  behind: sideCondition("behind"),
  in_front_of: sideCondition("in_front_of"),
  between: betweenCondition,
  offset: offsetCondition,
  shift: shiftCondition,
  row: rowCondition,
  polygon: polygonCondition,
  figure: figureCondition,
  pyramid: pyramidCondition,
  is: isCondition,
};
