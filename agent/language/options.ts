import type { LabSkills } from "../../intents/lab_skills.ts";
import type { Scene } from "../../intents/scene.ts";
import type { ModelClient } from "../models/client.ts";
import type { Preference } from "./preferences.ts";
import type { Turn } from "./turn.ts";

export interface UnderstandOptions {
  readonly scene: Scene;
  /** The earlier turns of a conversation, oldest first. */
  readonly history?: readonly Turn[];
  /** The robot's own skills, whose facts can be asked for. */
  readonly lab?: LabSkills | undefined;
  readonly preferences?: readonly Preference[];
  /** The lab's own knowledge, in sentences. */
  readonly intents?: readonly string[] | undefined;
  readonly llm: ModelClient;
  readonly signal: AbortSignal;
}
