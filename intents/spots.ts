export { pointAround, pointInArea } from "./geometry.ts";
export { midway } from "./spots/points.ts";
export { ON_TABLE } from "./spots/table.ts";
