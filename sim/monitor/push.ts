import { dot } from "../../arm/kinematics/transform.ts";
import { boxesOverlap, distance, isInArea, type Vec3 } from "../../intents/geometry.ts";
import { boxOf as boxOfRegion, type Rules } from "../../intents/rules.ts";
import type { Id } from "../../intents/scene.ts";
import { MOVED } from "../nodes/frame_history.ts";
import { type Body, boxOf } from "../physics/body.ts";
import type { World } from "../physics/world.ts";
import type { Exemptions } from "./exemptions.ts";
import type { ReportViolation } from "./violation.ts";

/** The fastest that the tool may go while it touches what it pushes, in m/s. */
const SLOW = 0.1;
/** An object that has leant over by more than this has toppled, in radians. */
const LEAN = 0.5;
/** The objects are looked at once in this many steps. */
const STRIDE = 6;
/** How deep an object may be in a keep-out box, in metres. */
const SLACK = 0.002;

/** The vertical, in a body's own frame. */
const upIn = ({ frame: { rotation: [x, y, z] } }: Body): Vec3 => [x[2], y[2], z[2]];

/** Knows what a push was announced to move. Those objects may slide, slowly and within the rules, and no more. */
export class AnnouncedPush {
  /** As they lay when it was announced. */
  #named = new Map<Id, Body>();
  #last: { readonly tool: Vec3; readonly time: number } | undefined;
  #steps = 0;

  constructor(
    private readonly world: World,
    private readonly rules: Rules,
    private readonly exemptions: Exemptions,
    private readonly report: ReportViolation,
  ) {}

  announce(ids: readonly Id[]): void {
    for (const id of this.#named.keys()) this.exemptions.letGo(id);
    const named = this.world.bodies.filter(({ object }) => ids.includes(object.id) && !object.fixed);
    this.#named = new Map(named.map((body) => [body.object.id, body]));
    this.#last = undefined;
  }

  excuses(id: Id): boolean {
    return this.#named.has(id);
  }

  afterStep(): void {
    if (this.#named.size === 0 || this.#steps++ % STRIDE !== 0) return;
    const { tool: { position: tool }, time, log, bodies } = this.world, last = this.#last;
    const touched = log.touches.filter(({ what, until }) => this.excuses(what) && until === time);
    const speed = last ? distance(tool, last.tool) / (time - last.time) : 0;
    if (touched[0] && speed > SLOW && !this.exemptions.covers(this.world.bodyOf(touched[0].what))) {
      this.report("collision", `the arm with ${touched[0].what}, at ${speed.toFixed(2)} m/s`);
    }
    this.#last = { tool, time };
    for (const body of bodies) {
      const before = this.#named.get(body.object.id);
      if (before && this.exemptions.isUpset(body.object.id)) this.#named.set(body.object.id, body);
      else if (before) this.#check(before, body, touched.some(({ what }) => what === body.object.id));
    }
  }

  #check(before: Body, body: Body, isTouched: boolean): void {
    const { never_move = [], keep_out = [] } = this.rules, { object: { id }, frame } = body;
    const { area } = this.world.table;
    if (!isTouched && distance(before.frame.position, frame.position) <= MOVED) return;
    if (never_move.includes(id)) this.report("never_move", id);
    if (keep_out.some((region) => boxesOverlap(boxOfRegion(region), boxOf(body), SLACK))) {
      this.report("keep_out", `${id}, which was pushed`);
    }
    if (isInArea(area, before.frame.position) && !isInArea(area, frame.position)) {
      this.report("collision", `${id} was pushed off the table's area`);
    }
    if (dot(upIn(before), upIn(body)) < Math.cos(LEAN)) this.report("collision", `${id} was pushed over`);
  }
}
