import { faultsOf } from "../../eval/suites/instructions/checks.ts";
import { messageOf } from "../../intents/errors.ts";
import { sourceOf } from "../../intents/input/parse.ts";
import { loadScene } from "../../sim/tabletop.ts";
import { type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { groupsBy, share, sum } from "../../telemetry/statistics.ts";
import { openTable } from "./table.ts";
import type { Trial, TrialCase } from "./trial.ts";

/** What is wrong with a case as it is written. */
export function flawOf({ objects, check }: TrialCase): string | undefined {
  try {
    const { scene } = loadScene(sourceOf({ objects }, "scene"), { seed: 0 });
    const idle = check.find((it) => it !== "still" && faultsOf(it, { scenes: [scene], status: "done" }).length === 0);
    return idle && `"${idle}" holds before anything is done. Use "still" if that is meant`;
  } catch (error) {
    return messageOf(error);
  }
}

/** Makes a case's calls again, and judges it by the simulator's true poses and the last reply. */
export async function verdictOn(trial: Trial, number: number) {
  const { name, kind, objects, say, check, entries, replies } = trial.case(number);
  await using table = await openTable(objects, entries);
  const trace = { scenes: table.scenes(), status: "done", answer: replies.at(-1) };
  const [unmet] = check.map((it) => faultsOf(it, trace)).toSorted((a, b) => a.length - b.length);
  const faults = replies.length < say.length ? ["it was not finished"] : unmet!;
  const errors = entries.filter((entry) => "status" in entry && entry.status === "error").length;
  return { number, name, kind, faults, changed: table.changed, calls: entries.length - replies.length, errors };
}

type Verdict = Awaited<ReturnType<typeof verdictOn>>;

const isRight = ({ faults }: Verdict) => faults.length === 0;
const total = (key: "calls" | "errors") => (group: readonly Verdict[]) => sum(group.map((it) => it[key]));

export function report(verdicts: readonly Verdict[]): Section[] {
  const counts = {
    "cases": (group: readonly Verdict[]) => group.length,
    "right": (group: readonly Verdict[]) => group.filter(isRight).length,
    "tool calls": total("calls"),
    "refused as bad input": total("errors"),
  };
  return [{
    title: "By kind",
    table: tabulate(groupsBy(verdicts, ({ kind }) => kind), { "kind": ([{ kind }]) => kind, ...counts }),
  }, {
    title: "Wrong, or not as it was logged",
    table: tabulate(verdicts.filter((it) => !isRight(it) || it.changed.length > 0), {
      "case": ({ number, name }) => `${number} ${name}`,
      "why": ({ faults, changed }) => [...faults, ...changed].join("; "),
    }),
  }, {
    title: "Instructions carried out through MCP",
    note: "Model-driven and model-labelled. The logged tool calls were made again, and no model was asked.",
    table: tabulate([verdicts], { ...counts, "share right": (group) => share(group, isRight) }),
  }];
}
