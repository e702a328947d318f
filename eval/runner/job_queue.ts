/** An episode to run: a case, by its place among the experiment's, and a seed. */
export interface Job {
  readonly index: number;
  readonly seed: number;
}

/** Jobs in memory that threads share, so that each takes its next one without waiting for another thread. */
export interface JobQueue {
  readonly indices: Int32Array;
  readonly seeds: Int32Array;
  /** Its one entry counts the jobs that have been taken. */
  readonly taken: Int32Array;
}

export function queueOf(jobs: readonly Job[]): JobQueue {
  return {
    indices: shared(jobs.map(({ index }) => index)),
    seeds: shared(jobs.map(({ seed }) => seed)),
    taken: shared([0]),
  };
}

/** Takes jobs until none is left. No other thread gets the same. */
export function* takeJobs({ indices, seeds, taken }: JobQueue): Generator<Job> {
  while (true) {
    const place = Atomics.add(taken, 0, 1), index = indices[place], seed = seeds[place];
    if (index === undefined || seed === undefined) return;
    yield { index, seed };
  }
}

function shared(values: readonly number[]): Int32Array {
  const array = new Int32Array(new SharedArrayBuffer(values.length * Int32Array.BYTES_PER_ELEMENT));
  array.set(values);
  return array;
}
