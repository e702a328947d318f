import type { Id } from "./scene.ts";

/** The members of some cycle that can be reached from `starts` by following `next`. */
export function cycleAmong(starts: Iterable<Id>, next: (id: Id) => readonly Id[]): Id[] | undefined {
  const cleared = new Set<Id>(), path: Id[] = [];
  const leadsToCycle = (id: Id): boolean => {
    if (cleared.has(id)) return false;
    if (path.includes(id)) {
      path.splice(0, path.indexOf(id));
      return true;
    }
    path.push(id);
    if (next(id).some(leadsToCycle)) return true;
    cleared.add(path.pop()!);
    return false;
  };
  return [...starts].some(leadsToCycle) ? path : undefined;
}
