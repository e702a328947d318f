import { z } from "zod";
import { compose, invert, norm } from "../../arm/kinematics/transform.ts";
import { quoteAll } from "../../intents/errors.ts";
import { isInArea } from "../../intents/geometry.ts";
import { offset, size, uniqueBy, word } from "../../intents/input/fields.ts";
import { LIMITS } from "../../intents/input/limits.ts";
import { formSchema } from "../../intents/input/scene_file.ts";
import type { Timeout } from "../../system/waiters.ts";
import { type Edge, frameName, linkFrameOf, transformOf } from "../camera/tf.ts";
import { TF } from "../messages.ts";
import { defineSource, type SourceChecks, type SourceContext } from "../source.ts";

/** A tag that is no higher than this lies flat on the table. In metres, as are the next two. */
const FLAT = 0.015;
/** A thing this far outside the table's area may still reach into it. */
const BESIDE = 0.1;
/** No camera over a table reads a tag from further away than this. */
const FURTHEST = 3;
/** A tag that has not been sent for this long has gone. In seconds on the robot's clock. */
const GONE = 0.5;

const tagSchema = z.strictObject({
  frame: word.describe("Its TF frame, such as tag36h11:0."),
  id: word,
  label: word,
  size: size.describe("Of the object, along its own axes."),
  offset: offset.optional().describe("The tag in the object's frame. Default: flat on the middle of its top."),
  ...formSchema.shape,
});
type Tag = z.infer<typeof tagSchema>;

/** Fiducial tags on TF, each on an object that the profile describes. */
export const tags = defineSource({
  key: "tags",
  settings: {
    tags: z.array(tagSchema).min(1).max(LIMITS.objects).superRefine(uniqueBy("frame")).superRefine(uniqueBy("id")),
    ignored_tags: z.array(word).default([])
      .describe("Frames of tags that the arm cannot hit, such as one on its hand."),
  },
  configure: ({ tags, ignored_tags, tf }) => ({
    topics: tf.map((name) => ({ ...TF, name })),
    promises: { steadyIds: true, silentWhenEmpty: true, noOutliers: true },
    noun: "tag",
    listed: tags,
    open: (context) => new TagReader(tags, ignored_tags, context),
  }),
});

class TagReader implements SourceChecks {
  /** The last edge of each listed tag. */
  readonly #latest = new Map<string, Edge>();
  /** The frames that listed tags are reported in. */
  readonly #cameras = new Set<string>();
  readonly #unlistedAt = new Map<string, number>();

  constructor(tags: readonly Tag[], ignoredFrames: readonly string[], private readonly context: SourceContext) {
    const { profile, urdf } = context, ignored = new Set(ignoredFrames.map(frameName));
    const listed = new Map(tags.toReversed().map((tag) => [frameName(tag.frame), tag]));
    const links = new Set(urdf.links.map(({ name }) => linkFrameOf(profile, name)));
    context.followTf((edges) => {
      const known = edges.filter(({ frame }) => listed.has(frame));
      for (const { parent } of known) this.#cameras.add(parent);
      const others = edges.filter((it) =>
        this.#cameras.has(it.parent) && !listed.has(it.frame) && !links.has(it.frame)
      );
      for (const { frame, time } of others) if (!ignored.has(frame)) this.#unlistedAt.set(frame, time);
      // For a frame in which it finds no tag, apriltag_ros sends a message without transforms.
      if (others.length > 0 || (edges.length === 0 && !profile.perception.heartbeat)) context.beat();
      for (const edge of known) this.#take(edge, listed.get(edge.frame)!);
    });
  }

  /** A tag over the table that the profile does not list is on something of unknown size, which no path can avoid. */
  hazardAt(time: number): string | undefined {
    const frames = [...this.#unlistedAt].flatMap(([frame, seenAt]) =>
      time - seenAt <= GONE && this.#isOverTable(frame) ? frame : []
    );
    if (frames.length === 0) return undefined;
    return `the camera shows ${quoteAll(frames)} over the table, and the profile does not say how large that is. ` +
      "List it under perception.tags, take it away or, if the arm cannot hit it, list it under perception.ignored_tags";
  }

  /** A detector tells a tag's distance from its size, and apriltag_ros takes that to be 1 m unless it is told. */
  async examine(timeout: Timeout) {
    if (!await this.context.ros.until(() => this.#latest.size > 0, timeout)) return undefined;
    const edges = [...this.#latest.values()], { parent } = edges[0]!;
    const median = edges.map(({ transform }) => norm(transform.position)).sort((a, b) => a - b)[edges.length - 1 >> 1]!;
    if (median <= FURTHEST) {
      return { verdict: "ok", text: `They are about ${median.toFixed(2)} m from ${parent}.` } as const;
    }
    const text = `The tags seem to be ${median.toFixed(1)} m from ${parent}, so the detector has the wrong tag size. ` +
      "Give it the edge of the black square in metres: `size` in apriltag_ros, whose default is 1.";
    return { verdict: "failed", text } as const;
  }

  #take(edge: Edge, { id, label, offset }: Tag): void {
    const { frame, parent: frameId, transform, time } = edge;
    this.#latest.set(frame, edge);
    if (transform.position.every((value) => value === 0)) return;
    const pose = offset ? compose(transform, invert(transformOf(offset))) : transform;
    this.context.emit({ time, detections: [{ id, label, frameId, pose, onTop: !offset }] }, { isPartial: true });
  }

  #isOverTable(frame: string): boolean {
    const { table } = this.context.profile, position = this.context.locate(frame)?.position;
    return position !== undefined && position[2] > table.height + FLAT && isInArea(table.area, position, -BESIDE);
  }
}
