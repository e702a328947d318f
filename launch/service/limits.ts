/** The most that the service takes in or keeps. docs/service.md refers users here. */
export const SERVICE_LIMITS = {
  queuedTasks: 100,
  /** Tasks that have ended. An idempotency key lasts as long as its task. */
  pastTasks: 1000,
  bodyBytes: 65_536,
  keyCharacters: 200,
  /** Of one task. The latest are kept. */
  reasons: 40,
  reasonCharacters: 400,
  /** How long a task waits for a person. */
  answerSeconds: 600,
  eventStreams: 32,
  /** How many events a reader may fall behind before its stream is ended. A new stream begins with the whole queue. */
  eventBacklog: 500,
} as const;
