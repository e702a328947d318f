/** Values that are each worked out once, by a list of keys. Search looks them up too often to join the keys into a text. */
export class Memo {
  #value: unknown;
  #next: Map<unknown, Memo> | undefined;

  once<T>(keys: readonly unknown[], compute: () => T): T {
    const node = keys.reduce<Memo>(
      (node, key) => (node.#next ??= new Map()).getOrInsertComputed(key, () => new Memo()),
      this,
    );
    return (node.#value ??= compute()) as T;
  }
}
