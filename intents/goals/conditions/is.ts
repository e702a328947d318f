import { factSchema } from "../../input/fields.ts";
import { child } from "../../input/parse.ts";
import { nameAll } from "../../option.ts";
import { objectOf } from "../../scene.ts";
import { goalOf } from "../goal.ts";
import { defineCondition, tupleOf } from "../selectors/clause.ts";
import { selectorSchema } from "../selectors/description.ts";
import { idsOf } from "../selectors/selector.ts";

export const isCondition = defineCondition({
  description: "[A, FACT]: each of A has that fact, such as open or full.",
  value: tupleOf("objects, fact", selectorSchema, factSchema),
  ground(clause) {
    const selection = clause.subjects(child(clause.value, 0)), { count } = selection, ids = idsOf(selection);
    const fact = factSchema.parse(clause.value.value[1]), which = count < ids.length ? `any ${count} of ` : "";
    return goalOf({
      objects: ids,
      wants: { fact, count },
      holds: (scene) => ids.filter((id) => objectOf(scene, id).facts?.includes(fact)).length >= count,
      layOut() {},
      describe: (scene) => `${which}${nameAll(scene, ids)} ${fact}`,
    });
  },
});
