import { loadLane } from "../lanes.ts";

await loadLane(import.meta);
