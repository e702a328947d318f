interface Node {
  value?: unknown;
  next?: Map<unknown, Node>;
}

/** Values that are each worked out once, by a list of keys. Search looks them up too often to join the keys into a text. */
export class Memo {
  readonly #root: Node = {};

  once<T>(keys: readonly unknown[], compute: () => T): T {
    let node = this.#root;
    for (const key of keys) {
      let child = node.next?.get(key);
      if (!child) (node.next ??= new Map()).set(key, child = { value: undefined });
      node = child;
    }
    return (node.value ??= compute()) as T;
  }
}
