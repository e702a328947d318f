/** The most that afford takes in. Input past a limit is refused before it is worked on. */
export const LIMITS = {
  /** Also the most levels of a tower, objects of a shape, or places in one list. */
  objects: 200,
  labelCharacters: 200,
  instructionCharacters: 1000,
  intentsCharacters: 8000,
  goalDepth: 8,
  goalAlternatives: 1024,
  goalStages: 200,
  /** Its names, numbers, lists and mappings. */
  goalValues: 5000,
  /** How many objects its selectors give in all. */
  goalSelections: 2000,
  /** How many objects its conditions speak of, over all its alternatives. */
  goalMentions: 100_000,
  /** In one list of a rule. */
  ruleEntries: 1000,
  skills: 50,
  skillParameters: 4,
  skillSeconds: 86_400,
  /** In one list, or of one object. Also the most lists of facts. */
  facts: 50,
  /** Of a fact, or of a skill's name. */
  wordCharacters: 60,
  /** Of one message on /afford/facts. */
  reportCharacters: 100_000,
  reportedObjects: 1000,
  fileBytes: 1_000_000,
  /** Every key, value, mark, escape, comment, line end and run of spaces is one. */
  yamlTokens: 150_000,
  yamlDepth: 64,
  /** Keys, values, lists and mappings. These and the aliases are counted as if each alias were written out. */
  yamlNodes: 30_000,
  yamlAliases: 2000,
  urdfBytes: 5_000_000,
  messageBytes: 10_000_000,
  /** On a camera's own socket. A raw image of 4096 x 3072 with four bytes a pixel fits, in base64. */
  imageMessageBytes: 70_000_000,
} as const;
