import type { Rng } from "../../intents/random.ts";
import type { Cell } from "../cell.ts";
import type { Cancel, IncomingGoal } from "../rosbridge/graph.ts";
import type { BridgeServer } from "../rosbridge/server.ts";
import type { PlannedFault } from "../settings.ts";

/** What a fault may use to strike. */
export interface FaultTargets {
  readonly cell: Cell;
  readonly server: BridgeServer;
  readonly rng: Rng;
  /** Takes over the next goal that arrives. */
  intercept(handle: (arrival: IncomingGoal) => Cancel | undefined): void;
  /** Does something after some real seconds, unless the episode has ended. */
  later(seconds: number, action: () => void): void;
}

/** Strikes, or gives false if what it needs is not there yet. */
export type FaultInjector = (targets: FaultTargets, fault: PlannedFault) => false | void;
