import { compose } from "../../arm/kinematics/transform.ts";
import type { Urdf } from "../../arm/urdf/urdf.ts";
import { transformOf } from "../../bridge/profile/arm_spec.ts";
import type { Profile } from "../../bridge/profile/profile.ts";
import { isInArea } from "../../intents/geometry.ts";
import { quoteAll } from "../../intents/input/parse.ts";
import { type Edge, frameName, type Frames, linkFrameOf } from "./frames.ts";

/** A tag that is no higher than this lies flat on the table. In metres, as is the next. */
const FLAT = 0.015;
/** A thing this far outside the table's area may still reach into it. */
const BESIDE = 0.1;
/** A tag that has not been sent for this long has gone. In seconds on the robot's clock. */
const GONE = 0.5;

/** Tags over the table that the profile does not list. Each is on something of unknown size, which no path can avoid. */
export class UnlistedTags {
  readonly #listed: ReadonlySet<string>;
  readonly #ignored: ReadonlySet<string>;
  readonly #links: ReadonlySet<string>;
  /** The frames that listed tags are reported in. */
  readonly #cameras = new Set<string>();
  readonly #seenAt = new Map<string, number>();

  constructor(private readonly profile: Profile, urdf: Urdf, private readonly frames: Frames) {
    const { tags = [], ignored_tags } = profile.perception;
    this.#listed = new Set(tags.map(({ frame }) => frameName(frame)));
    this.#ignored = new Set(ignored_tags.map(frameName));
    this.#links = new Set(urdf.links.map(({ name }) => linkFrameOf(profile, name)));
  }

  /** Says whether some of the edges are such tags, ignored ones included. */
  take(edges: readonly Edge[]): boolean {
    for (const { frame, parent } of edges) if (this.#listed.has(frame)) this.#cameras.add(parent);
    const tags = edges.filter(({ frame, parent }) =>
      this.#cameras.has(parent) && !this.#listed.has(frame) && !this.#links.has(frame)
    );
    for (const { frame, time } of tags) if (!this.#ignored.has(frame)) this.#seenAt.set(frame, time);
    return tags.length > 0;
  }

  /** What is wrong and how to mend it, if any is in sight. */
  describeAt(time: number): string | undefined {
    const frames = [...this.#seenAt].flatMap(([frame, seenAt]) =>
      time - seenAt <= GONE && this.#isOverTable(frame) ? frame : []
    );
    if (frames.length === 0) return undefined;
    return `the camera shows ${
      quoteAll(frames)
    } over the table, and the profile does not say how large that is. List ` +
      "it under perception.tags, take it away or, if the arm cannot hit it, list it under perception.ignored_tags";
  }

  #isOverTable(frame: string): boolean {
    const { table, perception } = this.profile, seen = this.frames.locate(frame, linkFrameOf(this.profile));
    const position = seen && compose(transformOf(perception.correction), seen).position;
    return position !== undefined && position[2] > table.height + FLAT && isInArea(table.area, position, -BESIDE);
  }
}
