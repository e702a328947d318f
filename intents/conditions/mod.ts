import type { ConditionReader } from "../language/clause.ts";
import { figureReader, polygonReader, pyramidReader, rowReader } from "./figure.ts";
import { groupsReader } from "./groups.ts";
import * as relations from "./relations.ts";
import { stackReader } from "./stack.ts";
import { togetherReader } from "./together.ts";

/** The keys of the goal language. */
export const CONDITIONS: ReadonlyMap<string, ConditionReader> = new Map(Object.entries({
  stack: stackReader,
  inside: relations.insideReader,
  together: togetherReader,
  groups: groupsReader,
  on: relations.onReader,
  outside: relations.outsideReader,
  place: relations.placeReader,
  near: relations.nearReader,
  apart: relations.apartReader,
  left_of: relations.sideReader("left_of"),
  right_of: relations.sideReader("right_of"),
  behind: relations.sideReader("behind"),
  in_front_of: relations.sideReader("in_front_of"),
  between: relations.betweenReader,
  offset: relations.offsetReader,
  shift: relations.shiftReader,
  row: rowReader,
  polygon: polygonReader,
  figure: figureReader,
  pyramid: pyramidReader,
}));
