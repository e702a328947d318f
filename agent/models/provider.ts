import type { LanguageModel } from "../../intents/ports.ts";

/** How to open a model, whoever serves it. */
export interface ModelOptions {
  /** The address of the server. Default: the one that the provider's own environment variable names. */
  readonly host?: string | undefined;
  /** Skips a check that the model has passed before, so that a run whose replies are all stored never loads it. */
  readonly skipPassedCheck?: boolean;
  /** It will be shown no images, so the server need not be asked whether it sees. */
  readonly textOnly?: boolean | undefined;
  /** Ends the wait for the connection. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Gives a model from its name on one kind of server, or throws an `InputError` that says what is missing.
 * The model says in `supports` what it cannot do. Stored replies are kept apart by its digest alone, so no other model
 * or provider may give the same one.
 */
export type ModelProvider = (name: string, options: ModelOptions) => Promise<LanguageModel>;
