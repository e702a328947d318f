import { across } from "./across.ts";
import type { GraspGenerator } from "./generator.ts";

export const GRASP_GENERATORS: readonly GraspGenerator[] = [across];
