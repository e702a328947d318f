import { Analyser } from "../perception/measurement/analyser.ts";
import { startSimulator } from "../sim/simulator.ts";
import { type Findings, type Setup, timed, under } from "./benchmark.ts";
import { TWENTY_THINGS } from "./rendering.ts";
import { setOut } from "./tasks.ts";

/** Times all that is done with a decoded image: masking the arm, segmenting, measuring and finding obstacles. */
export default async function images({ seed, full }: Setup): Promise<Findings> {
  const rows: [number, number, number, number][] = [];
  for (const count of [5, TWENTY_THINGS.length]) {
    const { arm, scene } = setOut(TWENTY_THINGS.slice(0, count), seed);
    await using simulator = await startSimulator({ scene, seed });
    const shots = Array.from({ length: full ? 60 : 15 }, (_, shot) => simulator.photograph(shot));
    const self = arm.partsAt({ joints: arm.spec.home, width: 0 }).map((part) => ({ ...part, padding: 0.02 }));
    const analyser = new Analyser(scene.table), first = { camera: shots[0]!.pose, blur: 0, self, expected: [] };
    const { objects } = analyser.look(shots[0]!.image, first, { isClear: true });
    const situation = { ...first, expected: objects.map((object, index) => ({ ...object, id: `${index}` })) };
    const anew = () => shots.forEach(({ image }) => new Analyser(scene.table).look(image, first, { isClear: true }));
    const look = () => shots.forEach(({ image }) => analyser.look(image, situation, { isClear: true }));
    const glimpse = () => shots.forEach(({ image }) => analyser.glimpse(image, situation));
    for (const warmUp of [anew, look, glimpse]) warmUp();
    const each = async (work: () => void) => 1000 * (await timed(work)).cpu / shots.length;
    rows.push([count, await each(anew), await each(look), await each(glimpse)]);
  }
  return {
    title: "From a 640x480 image to objects and obstacles",
    note: "Simulated images, warm. A first look measures every object, and a later one only what has changed, " +
      "which here is nothing. A glimpse checks an image while the arm moves.",
    table: { columns: ["things", "first look (CPU ms)", "later look (CPU ms)", "glimpse (CPU ms)"], rows },
    targets: [under(100, "CPU ms for a first look at 20 things", rows[1]![1])],
  };
}
