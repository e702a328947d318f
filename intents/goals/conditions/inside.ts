import { quoteAll } from "../../errors.ts";
import { HOW_TO_DECLARE } from "../../scene.ts";
import { outside } from "../placement/hosts.ts";
import { defineCondition, hostPlace } from "../selectors/clause.ts";
import { wayTo } from "./assign.ts";
import { pairingSchema, pairSchema, toAnyTarget, toEveryTarget, withTargets } from "./pairing.ts";

export const insideCondition = defineCondition({
  description: "[A, B]: each of A is in a container of B, or on a zone of B.",
  value: pairSchema,
  modifiers: pairingSchema,
  ground: (clause) =>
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
});

export const outsideCondition = defineCondition({
  description: "[A, B]: none of A is in or on any of B.",
  value: pairSchema,
  ground: (clause) => toEveryTarget(clause, "not in or on", outside),
});
