export { act, type ActOptions } from "./agent/act.ts";
