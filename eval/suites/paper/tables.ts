import { after, BLOCK_SIZE, type BlockPlacement, type Blocks } from "../../../agent/methods/paper/blocks.ts";
import { blocksOf, type Frame, optionOf, pointOf } from "../../../agent/methods/paper/frame.ts";
import { BUILTIN_ARM } from "../../../arm/builtin.ts";
import { restingPose, type Scene, type SceneObject } from "../../../intents/scene.ts";
import { connectTo } from "../../acting.ts";
import type { EpisodeContext } from "../../suite.ts";

/** Where an episode's real steps happen. */
export interface RealTable extends AsyncDisposable {
  look(): Blocks;
  /** Carries out an afforded move. */
  carryOut(move: BlockPlacement): Promise<void>;
}

/** The square lies straight ahead of the built-in arm, well within its reach. */
const ORIGIN = [0.3, -0.17] as const;

/** A first state on the built-in arm's table. Each block's id is its colour. */
export function sceneOf(start: Blocks): Scene {
  const { table } = BUILTIN_ARM, side = BLOCK_SIZE / 100, size = [side, side, side] as const;
  const objects = start.map((block): SceneObject => ({
    id: block.colour,
    label: `${block.colour} block`,
    form: "solid",
    size,
    pose: restingPose(table, { size }, { point: pointOf({ origin: ORIGIN }, block), yaw: 0 }, []),
    supports: [],
    sighting: "seen",
    seenAt: 0,
  }));
  return { table, objects, time: 0 };
}

export function tableOfRules(start: Blocks): RealTable {
  let blocks = start;
  return {
    look: () => blocks,
    carryOut: (move) => Promise.resolve(void (blocks = after(blocks, move))),
    [Symbol.asyncDispose]: () => Promise.resolve(),
  };
}

/** The arm in the simulator, with no guard before it. States are read from the true poses. */
export async function tableWithArm(start: Blocks, context: EpisodeContext<unknown>): Promise<RealTable> {
  const simulator = await context.simulator(sceneOf(start)), { signal } = context;
  const frame: Frame = { origin: ORIGIN, ids: new Map(start.map(({ colour }) => [colour, colour])) };
  const robot = await connectTo(simulator, signal);
  return {
    look: () => blocksOf(simulator.truth(), frame),
    async carryOut(move) {
      const scene = await robot.observe(signal);
      await robot.execute(optionOf(scene, frame, move)!, scene, signal);
    },
    [Symbol.asyncDispose]: () => robot.close(),
  };
}
