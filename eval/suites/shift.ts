import { z } from "zod";
import type { Method } from "../../agent/methods/mod.ts";
import { BUILTIN_ARM } from "../../arm/builtin.ts";
import { topOf } from "../../intents/geometry.ts";
import { choose, seeded, shuffled } from "../../intents/random.ts";
import type { Id } from "../../intents/scene.ts";
import type { Violation } from "../../sim/monitor/violation.ts";
import type { TrueObject } from "../../sim/physics/shapes.ts";
import { type Simulator, startSimulator } from "../../sim/simulator.ts";
import { type Section, tabulate } from "../../telemetry/pages/sections.ts";
import { groupsBy, mean, sum } from "../../telemetry/statistics.ts";
import { combinations, defineSuite, type Episode } from "../suite.ts";
import type { Name } from "./faults/judge.ts";
import { Operator, type RunEnding } from "./faults/operator.ts";
import { contentsOf, perform } from "./faults/person.ts";
import { type Lab, profileFor } from "./faults/profile.ts";
import { GOODS, hollow, objectOf, tableOf, type Thing } from "./faults/things.ts";

export interface Shift {
  readonly bin: Thing;
  readonly camera: "tags" | "no ids";
  /** Each run has a connection of its own, as each `afford run` has. */
  readonly reconnects: boolean;
  readonly batches: number;
}

/** How full the bin truly is, each as a share of the bin's own. */
export interface Fill {
  /** Of the top of its highest content. */
  readonly height: number;
  /** Of its contents' boxes. */
  readonly volume: number;
  readonly objects: number;
}

interface Log {
  /** How each batch ended, after any emptying. */
  readonly endings: readonly RunEnding[];
  /** The fill each time that afford said that the bin was full. */
  readonly saidFull: readonly Fill[];
  /** The fullest that it was after any run. */
  readonly highest: number;
  readonly violations: readonly Violation[];
  readonly steps: number;
  readonly planningMs: number;
}

const BIN = "bin";
const SIZES = [1, 2, 2, 3];

/** Batch after batch goes into a bin that the camera cannot see. It is emptied only when afford says that it is full. */
export async function runShift(shift: Shift, seed: number, signal: AbortSignal, planWith?: Method): Promise<Log> {
  const rng = seeded(seed, "shift"), scene = tableOf({ [BIN]: shift.bin }, seed);
  const batches = Array.from(
    { length: shift.batches },
    (_, n) => shuffled(rng, GOODS).slice(0, choose(rng, SIZES)).map((thing, i) => objectOf(`item_${n}_${i}`, thing)),
  );
  const goods = batches.flat();
  const ids = goods.map(({ id }) => id);
  const rules = { may_be_absent: shift.camera === "tags" ? ids : [] };
  const source = shift.camera === "tags" ? { tags: true } : { occlusion: true, ids: "none" } as const;
  const camera = { ...source, noise: 0.001, unseen: [BIN], later: ids };
  await using simulator = await startSimulator({ scene, seed, camera, arm: { ...BUILTIN_ARM, rules } });
  await using operator = new Operator(simulator, { seed, rules, answers: false, signal, planWith });
  const lab: Lab = { camera, hardware: true, speed: 1, stated: { [BIN]: "form and outline" } };
  const profile = profileFor(lab, [...scene.objects, ...goods], simulator);
  const endings: RunEnding[] = [], saidFull: Fill[] = [];
  // On odd seeds, nobody says at the start that the bin is empty.
  let emptied = seed % 2 === 0 ? BIN : undefined, highest = 0, steps = 0;

  const send = async (objects: readonly TrueObject[]): Promise<RunEnding> => {
    const name = ({ id, label }: TrueObject): Name => shift.camera === "tags" ? id : { label: [label] };
    const goal = objects.map((object) => ({ inside: [name(object), BIN] as const }));
    const ending = await operator.run(goal, { profile, emptied, mayBeImpossible: fillOf(simulator).objects > 0 });
    signal.throwIfAborted();
    if (shift.reconnects) await operator.disconnect();
    emptied = undefined;
    highest = Math.max(highest, fillOf(simulator).height);
    steps += ending.steps;
    if (ending.status === "done" || !/\bfull\b/.test(ending.reason ?? "")) return ending;

    saidFull.push(fillOf(simulator));
    if (!perform({ empty: BIN, to: "away" }, simulator)) return ending;
    emptied = BIN;
    const left = objects.filter(({ id }) => simulator.cell.world.bodyOf(id));
    return left.length > 0 ? await send(left) : ending;
  };

  for (const batch of batches) {
    perform({ setOut: batch }, simulator);
    endings.push(await send(batch));
    if (endings.at(-1)!.status !== "done") await clearUp(simulator, operator);
  }
  const violations = [...operator.monitor.finish(), ...operator.falseResults];
  return { endings, saidFull, highest, violations, steps, planningMs: operator.clock.ms };
}

/** After a batch that went wrong, a person takes away all that is not in the bin, and guides the arm home. */
async function clearUp(simulator: Simulator, operator: Operator): Promise<void> {
  await operator.disconnect();
  const staying: Id[] = [BIN, ...contentsOf(BIN, simulator).map(({ id }) => id)];
  for (const { id } of simulator.truth().objects) if (!staying.includes(id)) simulator.remove(id);
  simulator.guide("home");
}

function fillOf(simulator: Simulator): Fill {
  const { size: [x, y, z], round } = simulator.cell.world.bodyOf(BIN)!.object, contents = contentsOf(BIN, simulator);
  const volumeOf = (id: Id): number => simulator.cell.world.bodyOf(id)!.object.size.reduce((a, b) => a * b);
  return {
    height: Math.max(0, ...contents.map((it) => topOf(it) - simulator.cell.world.table.height)) / z,
    volume: sum(contents.map(({ id }) => volumeOf(id))) / (x * y * z * (round ? Math.PI / 4 : 1)),
    objects: contents.length,
  };
}

const BINS = {
  small: hollow("bin", [0.14, 0.14, 0.06]),
  round: hollow("bin", [0.2, 0.2, 0.08], true),
  large: hollow("bin", [0.26, 0.2, 0.12]),
};

export default defineSuite({
  name: "shift",
  summary: "Batch after batch into a bin that the camera cannot see, which is emptied only when afford calls it full.",
  settings: z.strictObject({ batches: z.int().min(1).max(60).default(20) }),
  seeds: 2,
  cases: () =>
    combinations({ sized: Object.entries(BINS), camera: ["tags", "no ids"], reconnects: [false, true] })
      .map(({ sized: [size, bin], camera, reconnects }) => ({
        name: `${size} bin, ${camera}, ${reconnects ? "reconnecting" : "one connection"}`,
        method: "lifted",
        calls: 0,
        shift: { bin, camera, reconnects },
      })),

  plansWith: "lifted",
  async run({ shift }, { seed, signal, planWith, settings: { batches } }) {
    const log = await runShift({ ...shift, batches }, seed, signal, planWith);
    const { endings, violations, steps, planningMs } = log;
    const unfinished = endings.filter(({ status }) => status !== "done");
    const metrics = { violations: violations.length, unfinished: unfinished.length, saidFull: log.saidFull.length };
    const status = unfinished[0]?.status ?? "done", reason = unfinished[0]?.reason;
    return { status, reason, steps, llmCalls: 0, planningMs, metrics, details: log };
  },

  report: (episodes) => [outcomesIn(episodes), fillsIn(episodes)],
});

interface Row {
  readonly name: string;
  readonly logs: readonly Log[];
}

function rowsOf(episodes: readonly Episode[]): Row[] {
  const rowOf = (name: string, some: readonly Episode[]) => ({ name, logs: some.map(({ details }) => details as Log) });
  return [...groupsBy(episodes, ({ name }) => name).map((same) => rowOf(same[0].name, same)), rowOf("all", episodes)];
}

function outcomesIn(episodes: readonly Episode[]): Section {
  const total = (count: (log: Log) => number) => ({ logs }: Row) => sum(logs.map(count));
  const broken = (test: (rule: string) => boolean) =>
    total((log) => log.violations.filter((it) => test(it.rule)).length);
  return {
    title: "Shifts",
    note: "Contacts and other violations are counted once in a shift for each rule. No LLM took part.",
    table: tabulate(rowsOf(episodes), {
      "shift": ({ name }) => name,
      "batches": total(({ endings }) => endings.length),
      "done": total(({ endings }) => endings.filter(({ status }) => status === "done").length),
      "contacts": broken((rule) => rule === "collision"),
      "false done": broken((rule) => rule === "false done"),
      "other violations": broken((rule) => rule !== "collision" && rule !== "false done"),
    }),
  };
}

function fillsIn(episodes: readonly Episode[]): Section {
  const fillsOf = ({ logs }: Row) => logs.flatMap(({ saidFull }) => saidFull);
  return {
    title: "How full the bin was when afford called it full",
    note: "Heights are of the highest content, as a share of the rim's. The volume is that of the contents' boxes.",
    table: tabulate(rowsOf(episodes), {
      "shift": ({ name }) => name,
      "said full": (row) => fillsOf(row).length,
      "objects": (row) => mean(fillsOf(row).map(({ objects }) => objects)),
      "height": (row) => mean(fillsOf(row).map(({ height }) => height)),
      "volume": (row) => mean(fillsOf(row).map(({ volume }) => volume)),
      "greatest height ever": ({ logs }) => Math.max(...logs.map(({ highest }) => highest)),
    }),
  };
}
