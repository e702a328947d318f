import type { Rules } from "../../../intents/rules.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import type { TrueObject } from "../../../sim/physics/shapes.ts";
import type { GripperDriver, Moment, PlannedFault } from "../../../sim/settings.ts";
import type { FaultGoal } from "./judge.ts";
import type { Obstruction } from "./obstruction.ts";
import type { Intervention } from "./person.ts";
import type { Lab } from "./profile.ts";

/** A run before the one that a trial is about, and what a person does between the two. */
export interface Earlier {
  readonly goal: readonly FaultGoal[];
  /** When it is told to stop, if it is. */
  readonly stop: Moment | undefined;
  readonly interventions: readonly Intervention[];
  /** A container that the person then says to be empty. */
  readonly emptied?: Id | undefined;
  /** A run that was stopped never keeps its connection. */
  readonly keepsConnection: boolean;
}

/** One episode, as its seed fixes it. */
export interface Trial extends Lab {
  readonly seed: number;
  /** The name of its fault or situation. */
  readonly kind: string;
  readonly scene: Scene;
  /** What a person may bring to the table later. */
  readonly props?: readonly TrueObject[];
  readonly rules: Rules;
  readonly goal: readonly FaultGoal[];
  /** The goal may be out of reach for all that the agent can know, or within the rules. */
  readonly forbidden: boolean;
  /** When the fault strikes, or the person acts. */
  readonly moment: Omit<PlannedFault, "kind">;
  /** One more fault. */
  readonly extra?: PlannedFault | undefined;
  /** Whether the run is also told to stop, at that moment. */
  readonly stops?: boolean;
  readonly earlier?: Earlier;
  readonly intervention?: Intervention;
  readonly obstruction?: Obstruction;
  /** A person answers the agent's questions. */
  readonly answers: boolean;
  readonly humble: boolean;
  readonly gripperDriver: GripperDriver;
}
