import { quoteAll } from "../../input/parse.ts";
import { HOW_TO_DECLARE } from "../../scene.ts";
import { outside } from "../placement/hosts.ts";
import { type ConditionReader, hostPlace } from "../selectors/clause.ts";
import { wayTo } from "./assign.ts";
import { PAIRING, toAnyTarget, toEveryTarget, withTargets } from "./pairing.ts";

export const insideReader: ConditionReader = {
  modifiers: PAIRING,
  read: (clause) =>
    withTargets(clause, (subjects, targets, source) => {
      const solid = targets.find(({ form }) => form === "solid");
      if (!solid) return toAnyTarget(clause, subjects, targets, ({ id }, host) => wayTo(id, hostPlace(host.id, "in")));
      const hosts = quoteAll(clause.scene.objects.filter(({ form }) => form !== "solid").map(({ id }) => id)) || "none";
      throw source.error(
        [],
        `${quoteAll([solid.id])} is no container or zone. To put things on top of it, use "on". ${HOW_TO_DECLARE}. ` +
          `Containers and zones: ${hosts}`,
      );
    }),
};

export const outsideReader: ConditionReader = {
  read: (clause) => toEveryTarget(clause, "not in or on", outside),
};
