import { norm } from "../../../arm/transform.ts";
import { type Edge, frameName, Frames } from "../../../bridge/perception/frames.ts";
import { Fault } from "../../../intents/errors.ts";
import { quoteAll } from "../../../intents/parse.ts";
import { median } from "../statistics.ts";
import { type Check, failed, ok, warning } from "./check.ts";

export const camera: Check = {
  name: "camera",
  examine({ view, senses: { profile: { perception } } }) {
    if (view instanceof Fault) throw view;
    const seen = view.scene.objects.filter(({ fixed }) => !fixed).map(({ id }) => id);
    if (seen.length === 0) {
      return perception.tags
        ? failed(
          "No tag of the profile is on /tf. Check the camera, the tag detector and the names under perception.tags.",
        )
        : warning("It shows no object. Put one on the table, so that it can be checked.");
    }
    const unseen = perception.tags?.map(({ id }) => id).filter((id) => !seen.includes(id)) ?? [];
    if (unseen.length === 0) {
      return ok(`It shows ${seen.length === 1 ? "1 object" : `${seen.length} objects`}, in fresh frames.`);
    }
    return warning(
      `It does not show ${quoteAll(unseen)}. What is not seen is neither avoided nor part of a goal: ` +
        "turn each tag to the camera, or take its object off the table.",
    );
  },
};

/** No camera over a table reads a tag from further away than this, in metres. */
const FURTHEST_TAG = 3;

/** A detector tells a tag's distance from its size, and apriltag_ros takes that to be 1 m unless it is told. */
export const tags: Check = {
  name: "tags",
  async examine({ link, senses: { profile, arm }, signal }) {
    if (!profile.perception.tags) return undefined;
    const listed = new Set(profile.perception.tags.map(({ frame }) => frameName(frame))),
      edges = new Map<string, Edge>();
    new Frames().follow(link, (more) => more.forEach((edge) => edges.set(edge.frame, edge)));
    const seen = () => [...edges.values()].filter(({ frame }) => listed.has(frame));
    if (!await link.until(() => seen().length > 0, { seconds: profile.timeouts.link, signal })) return undefined;

    const away = median(seen().map(({ transform }) => norm(transform.position))), { parent } = seen()[0]!;
    if (away > FURTHEST_TAG) {
      return failed(
        `The tags seem to be ${away.toFixed(1)} m from ${parent}, so the detector has the wrong tag size. ` +
          "Give it the edge of the black square in metres: `size` in apriltag_ros, whose default is 1.",
      );
    }
    const isLink = (frame: string) => arm.urdf.links.some(({ name }) => frameName(name) === frame);
    const unknown = [...edges.values()].filter((edge) =>
      edge.parent === parent && !listed.has(edge.frame) && !isLink(edge.frame)
    );
    if (unknown.length === 0) return ok(`They are about ${away.toFixed(2)} m from ${parent}.`);
    return warning(
      `The camera also shows ${
        quoteAll(unknown.map(({ frame }) => frame))
      }, and the arm does not avoid what it does not know. ` +
        "List each under perception.tags, or take it away.",
    );
  },
};
