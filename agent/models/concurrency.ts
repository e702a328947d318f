/**
 * Asks independent questions, as many at once as a model takes, and gives the answers in their order. The first failure
 * calls the others off, and is thrown once they have ended, so that none outlives its task.
 */
export async function askEach<Question, Answer>(
  questions: readonly Question[],
  ask: (question: Question, signal: AbortSignal) => Promise<Answer>,
  { concurrency = 1, signal }: { readonly concurrency?: number | undefined; readonly signal: AbortSignal },
): Promise<Answer[]> {
  const failure = new AbortController(), shared = AbortSignal.any([signal, failure.signal]);
  const answers: Answer[] = [], waiting = questions.entries();
  const work = async () => {
    for (const [index, question] of waiting) {
      if (!failure.signal.aborted) answers[index] = await ask(question, shared);
    }
  };
  await Promise.all(questions.slice(0, concurrency).map(() => work().catch((error) => failure.abort(error))));
  failure.signal.throwIfAborted();
  return answers;
}
