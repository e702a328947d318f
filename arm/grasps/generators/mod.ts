import { across } from "./across.ts";
import { along } from "./along.ts";
import type { GraspGenerator } from "./generator.ts";
import { rim } from "./rim.ts";

export const GRASP_GENERATORS: readonly GraspGenerator[] = [across, along, rim];
