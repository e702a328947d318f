/** The most that afford takes in. Input past a limit is refused before it is worked on. */
export const LIMITS = {
  objects: 200,
  labelCharacters: 200,
  instructionCharacters: 1000,
  intentsCharacters: 8000,
  goalDepth: 8,
  goalAlternatives: 1024,
  fileBytes: 1_000_000,
  urdfBytes: 5_000_000,
  messageBytes: 10_000_000,
} as const;
