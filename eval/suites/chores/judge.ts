import { bottomOf, type Box, distance, isOver, topOf } from "../../../intents/geometry.ts";
import type { Id } from "../../../intents/scene.ts";
import { boxOf } from "../../../sim/physics/body.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import type { Chore } from "./generator.ts";

export const FAILURES = [
  "left undone",
  "false done",
  "wrong ending",
  "knocked over",
  "knocked off",
  "bystander moved",
] as const;

/** One way in which an episode went wrong, with the things that it concerns. */
export interface ChoreFailure {
  readonly kind: typeof FAILURES[number];
  readonly ids: readonly Id[];
}

/** What the judge is told of a step: what it is meant to move, and how. */
export interface Announced {
  readonly skill?: string | undefined;
  readonly object: Id;
  /** What a push moves besides. */
  readonly disturbs?: readonly Id[] | undefined;
}

/** What the agent said at the end. */
export interface Claim {
  readonly status: string;
  readonly left?: readonly { readonly id: Id }[] | undefined;
}

interface TrueBox extends Box {
  /** From the vertical, in radians. */
  readonly tilt: number;
}

type Truth = ReadonlyMap<Id, TrueBox>;

/** A thing has moved if its centre has gone further than this, in metres, or it has turned further, in radians. */
const MOVED = { distance: 0.005, turn: 0.15 };
const KNOCKED_OVER = Math.PI / 6;
/** A thing rests on a surface if it is this near to it, in metres. A container's floor is 5 mm thick. */
const RESTING = 0.004, FLOOR = 0.005;
/** A corner's side, as a share of the table's shorter side. */
const CORNER = 0.3;

/** Follows one chore in the simulator's true poses. Call `beforeStep` as each step begins. */
export class Judge {
  readonly #found = new Map<ChoreFailure["kind"], Set<Id>>();
  /** Where each thing was last left by a step that had the right to move it. Small nudges so add up. */
  readonly #anchors: Map<Id, TrueBox>;
  #last: Truth;
  #step: Announced | undefined;
  readonly #steps: { readonly step: Announced; readonly since: number }[] = [];

  constructor(private readonly chore: Chore, private readonly simulator: Simulator) {
    this.#last = this.#truth();
    this.#anchors = new Map(this.#last);
  }

  beforeStep(step: Announced): void {
    this.#review();
    this.#step = step;
    this.#steps.push({ step, since: this.simulator.time });
  }

  /** What the arm has touched though no step was to pick or push it. */
  get strayTouches(): Id[] {
    return this.simulator.touches().flatMap(({ what, from, grasped }) => {
      const step = this.#steps.findLast(({ since }) => since <= from)?.step;
      return grasped || step?.object === what || step?.disturbs?.includes(what) ? [] : what;
    });
  }

  /** All that went wrong. An episode is right if there is nothing. */
  verdict({ status, left = [] }: Claim): ChoreFailure[] {
    this.#review();
    const { possible, beyond } = this.chore, listed = left.map(({ id }) => id);
    const missing = [...possible, ...beyond].filter((id) => !this.#hasArrived(id, this.#last));
    const undone = missing.filter((id) => possible.includes(id));
    this.#note("left undone", undone);
    if (status === "done") this.#note("false done", missing);
    else if (status === "partial") {
      this.#note("false done", missing.filter((id) => !listed.includes(id)));
      this.#note("wrong ending", listed.filter((id) => !missing.includes(id)));
      if (missing.length === 0) this.#note("wrong ending", possible);
    } else if (undone.length === 0) this.#note("wrong ending", missing.length > 0 ? missing : possible);
    return [...this.#found].map(([kind, ids]) => ({ kind, ids: [...ids] }));
  }

  #note(kind: ChoreFailure["kind"], ids: readonly Id[]): void {
    if (ids.length > 0) this.#found.set(kind, new Set([...this.#found.get(kind) ?? [], ...ids]));
  }

  #truth(): Truth {
    return new Map(this.simulator.cell.world.bodies.map((body) => {
      const tilt = Math.acos(Math.min(1, body.frame.rotation[2][2]));
      return [body.object.id, { ...boxOf(body), round: body.object.round === true, tilt }];
    }));
  }

  /** Judges all that has happened since the last step began. */
  #review(): void {
    const before = this.#last, now = this.#last = this.#truth(), { things, destination, possible } = this.chore;
    const step = this.#step, pushed = step?.skill === "push" ? [step.object, ...step.disturbs ?? []] : [];
    const lifted = new Set(this.simulator.touches().filter(({ grasped }) => grasped).map(({ what }) => what));

    for (const { id, rolls, host } of things) {
      const box = now.get(id)!, anchor = this.#anchors.get(id)!, isSent = possible.includes(id);
      const isHandled = isSent && step?.object === id, isMeant = isHandled || pushed.includes(id);
      // Things may tumble and shift in the container that is being filled or emptied, as long as they stay in it.
      const heap = destination.type === "in" ? destination.id : destination.type === "table" ? host?.id : undefined;
      const isHeaped = (truth: Truth) => heap !== undefined && heap !== id && isIn(truth.get(id)!, truth.get(heap)!);

      if (!rolls && box.tilt > KNOCKED_OVER && !isHeaped(now)) this.#note("knocked over", [id]);
      const hasFallen = bottomOf(box) < bottomOf(before.get(id)!) - RESTING && !isHeaped(now);
      if (!isHandled && (hasFallen || (isHeaped(before) && !isHeaped(now)))) this.#note("knocked off", [id]);

      if (isMeant || (isHeaped(before) && isHeaped(now))) this.#anchors.set(id, box);
      else if (hasMoved(anchor, box, rolls)) this.#note("bystander moved", [id]);
      if (!isSent && step?.object === id && !pushed.includes(id) && lifted.has(id)) this.#note("bystander moved", [id]);
    }
  }

  #hasArrived(id: Id, truth: Truth): boolean {
    const { destination, table: { height, area: { min, max } }, things } = this.chore, box = truth.get(id)!;
    if (id === this.simulator.held) return false;
    const [x, y] = box.pose.position, restsAt = (level: number) => Math.abs(bottomOf(box) - level) < RESTING;
    if (destination.type === "table") {
      return restsAt(height) && !things.some((it) => it.form === "container" && isIn(box, truth.get(it.id)!));
    }
    if (destination.type === "corner") {
      const side = CORNER * Math.min(max[0] - min[0], max[1] - min[1]), [cx, cy] = destination.point;
      return restsAt(height) && Math.max(Math.abs(x - cx), Math.abs(y - cy)) <= side;
    }
    const host = truth.get(destination.id)!;
    if (destination.type === "in") return isIn(box, host);
    const isOpen = things.some((thing) => thing.id === destination.id && thing.form === "container");
    return isOver(host, [x, y]) && restsAt(isOpen ? bottomOf(host) + FLOOR : topOf(host));
  }
}

/** Within a container's outline, and on its floor or with its centre below the rim. */
function isIn(box: Box, container: Box): boolean {
  return isOver(container, box.pose.position) &&
    (box.pose.position[2] < topOf(container) || bottomOf(box) < bottomOf(container) + FLOOR + RESTING);
}

function hasMoved(from: TrueBox, to: TrueBox, rolls = false): boolean {
  const turn = Math.acos(Math.cos(to.pose.yaw - from.pose.yaw));
  return distance(from.pose.position, to.pose.position) > MOVED.distance || (!rolls && !to.round && turn > MOVED.turn);
}
