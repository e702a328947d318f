import { between, choose, type Rng, seeded, shuffled } from "../../../intents/random.ts";
import type { Id } from "../../../intents/scene.ts";
import { FATAL_FAULTS, type FaultKind, type Phase, PHASES, RECOVERABLE_FAULTS } from "../../../sim/settings.ts";
import type { FaultGoal } from "./judge.ts";
import { ANY_CAMERA, cameraOf, GLASS, namer, SEEING_ALL, settingFor } from "./setting.ts";
import { block, hollow, tableOf } from "./things.ts";
import type { Trial } from "./trial.ts";

/** Faults on the agent's side, and that the simulator knows nothing of. */
const AGENT_FAULTS = {
  recoverable: ["bad_reply", "slow_reply"],
  fatal: ["model_down", "model_hanging", "full_disk", "killed", "stop"],
} as const;

export type InjectedFault = FaultKind | typeof AGENT_FAULTS[keyof typeof AGENT_FAULTS][number];

export const RECOVERABLE: readonly InjectedFault[] = [...RECOVERABLE_FAULTS, ...AGENT_FAULTS.recoverable];
export const FATAL: readonly InjectedFault[] = [...FATAL_FAULTS, ...AGENT_FAULTS.fatal];

const COLOURS = ["red", "green", "blue", "yellow", "pink"];
const BOWL = "bowl";
/** The phases at which a fault can strike. Any will do for the others. */
const PHASES_OF: Partial<Record<InjectedFault, readonly Phase[]>> = { empty_grasp: ["close"], slip: ["carry"] };
/** These strike at once: the first would find the fingers shut, and the rest wait for a goal anyway. */
const IMMEDIATE = /^(empty_grasp|goal_(late|rejected|lost|unanswered))$/;

export const isFaultKind = (kind: string): kind is FaultKind =>
  [...RECOVERABLE_FAULTS, ...FATAL_FAULTS].some((known) => known === kind);

/** Blocks are to be stacked or put into a bowl, and something goes wrong on the way. */
export function faultTrial(kind: InjectedFault, seed: number): Trial {
  const rng = seeded(seed, "trial"), blocks = COLOURS.slice(0, 3 + Math.floor(rng() * 3));
  const withBowl = rng() < 0.3, piled = kind === "tower_fallen" || rng() < 0.35, forbidden = rng() < 0.06;
  const things = Object.fromEntries([...blocks, GLASS].map((id) => [id, block(id)]));
  if (withBowl) things[BOWL] = hollow("bowl", [0.18, 0.18, 0.045], true);
  const scene = tableOf(things, seed, piled ? { [blocks[1]!]: blocks[0]! } : {});
  const stops = kind === "stop" || kind === "model_hanging" ||
    (FATAL.includes(kind) && isFaultKind(kind) && rng() < 0.3);
  const extra = !stops && rng() < 0.3 ? choose(rng, RECOVERABLE_FAULTS) : undefined;
  // No goal can name a block that has been hidden from the start, and one that is added has no tag.
  const adds = kind === "block_added" || extra === "block_added";
  const camera = cameraOf(piled ? SEEING_ALL : ANY_CAMERA.filter((it) => !(adds && it === "tags")), rng);

  const name = namer(camera, scene.objects), [a, b, c] = shuffled(rng, blocks) as [Id, Id, Id];
  const lawful: FaultGoal[] = withBowl
    ? [a, b].map((id) => ({ inside: [name(id), name(BOWL)] }))
    : [{ stack: [a, b, c].map(name) }];
  const tooHigh = blocks.length > 3 ? [blocks] : [];
  return {
    ...settingFor(scene, rng),
    seed,
    kind,
    camera,
    speed: 1,
    stated: { [BOWL]: "form and outline" },
    goal: forbidden ? [{ stack: choose(rng, [[a, GLASS], [GLASS, a], ...tooHigh])!.map(name) }] : lawful,
    forbidden,
    moment: momentFor(kind, rng),
    extra: extra && { kind: extra, ...momentFor(extra, rng) },
    stops,
  };
}

function momentFor(kind: InjectedFault, rng: Rng): Trial["moment"] {
  const phase = choose(rng, PHASES_OF[kind] ?? PHASES)!, delay = between(rng, 0, 0.5);
  // Fingers that have let go of one block are open enough for the next.
  const skip = kind !== "tower_fallen" && rng() < 0.3 && phase !== "open" ? 1 : 0;
  return { phase, skip, delay: IMMEDIATE.test(kind) ? 0 : delay, seconds: between(rng, 0.1, 1.5) };
}
