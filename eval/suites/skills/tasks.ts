import type { Vec3 } from "../../../intents/geometry.ts";
import type { SkillCall } from "../../../intents/lab_skills.ts";
import { choose, type Rng, seeded, shuffled } from "../../../intents/random.ts";
import { beneath, objectOf, type Scene } from "../../../intents/scene.ts";
import { type Domain, loadDomain } from "./domain.ts";
import { shortestPlanner, type Wish } from "./shortest.ts";

export interface SkillsTask extends Pick<Domain, "rules" | "lasting"> {
  readonly scene: Scene;
  readonly goal: readonly Wish[];
  /** One of the shortest plans. */
  readonly solution: readonly SkillCall[];
}

const MOST_WISHES = 4;
const MOST_DRAWS = 2000;
/** The share of wishes that are to put something away. */
const STORING = 0.25;

/** The objects stand in a grid, in metres. Their sizes play no part, so long as each fits into a container. */
const COLUMNS = 5, PITCH = 0.3, SOLID: Vec3 = [0.04, 0.04, 0.04], CONTAINER: Vec3 = [0.2, 0.2, 0.08];

const idOf = (label: string): string => label.replaceAll(" ", "_");

export function holds(scene: Scene, wish: Wish): boolean {
  if ("is" in wish) return objectOf(scene, wish.is[0]).facts?.includes(wish.is[1]) ?? false;
  return beneath(scene, objectOf(scene, wish.inside[0])).some(({ id }) => id === wish.inside[1]);
}

export const describeWish = (wish: Wish): string => "is" in wish ? wish.is.join(" is ") : wish.inside.join(" is in ");

/** The objects come in a random order, so that no method gains by taking the first that it finds. */
function drawScene({ objects: starts, goals }: Domain, rng: Rng): Scene {
  const objects = shuffled(rng, Object.entries(starts)).map(([label, facts], i) => {
    const isStore = Object.hasOwn(goals.stores, label), size = isStore ? CONTAINER : SOLID;
    const position: Vec3 = [PITCH * (1 + i % COLUMNS), PITCH * (1 + Math.floor(i / COLUMNS)), size[2] / 2];
    return {
      id: idOf(label),
      label,
      form: isStore ? "container" : "solid",
      fixed: isStore,
      facts: facts.map((fact) => choose(rng, [fact].flat())!).sort(),
      size,
      pose: { position, yaw: 0 },
      supports: [],
      sighting: "seen",
      seenAt: 0,
    } as const;
  });
  const max = [PITCH * (COLUMNS + 1), PITCH * (2 + objects.length / COLUMNS)] as const;
  return { table: { height: 0, area: { min: [0, 0], max } }, objects, time: 0 };
}

/** A task whose shortest plan has just so many steps, of which at least one only makes another possible. */
export function taskOf(name: string, length: number, seed: number): SkillsTask {
  const domain = loadDomain(name), { rules, lasting, goals } = domain, rng = seeded(seed, `${name} ${length}`);
  const { shortestPlan, canMake } = shortestPlanner(rules, drawScene(domain, rng));
  const facts = Object.keys(domain.objects).map(idOf).flatMap((id) =>
    goals.facts.filter((fact) => canMake(id, fact)).map((fact): Wish[] => [{ is: [id, fact] }])
  );
  const storings = Object.entries(goals.stores).flatMap(([store, things]) =>
    things.map((it): Wish[] => [{ inside: [idOf(it), idOf(store)] }, { is: [idOf(store), rules.shut!.has![0]!] }])
  );

  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const scene = drawScene(domain, rng), goal: Wish[] = [];
    for (let solution: SkillCall[] | undefined = []; solution && solution.length < length;) {
      const stores = rng() < STORING && goal.every((wish) => "is" in wish);
      const isNew = ([first]: Wish[]) => !holds(scene, first!) && !goal.includes(first!);
      goal.push(...choose(rng, (stores ? storings : facts).filter(isNew)) ?? []);
      solution = goal.length < Math.min(length, MOST_WISHES + 1) ? shortestPlan(scene, goal, length) : undefined;
      if (solution?.length === length) return { rules, lasting, scene, goal, solution };
    }
  }
  throw new Error(`The domain ${name} gave no task of ${length} steps in ${MOST_DRAWS} draws.`);
}
