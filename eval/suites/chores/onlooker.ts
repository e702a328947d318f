import type { Agent } from "../../../agent/agent.ts";
import type { Task } from "../../../agent/task.ts";
import type { Id, Scene } from "../../../intents/scene.ts";
import type { Simulator } from "../../../sim/simulator.ts";
import { counterparts, errorsOf, type LookErrors } from "../../counterparts.ts";
import type { Chore } from "./generator.ts";
import type { Announced } from "./judge.ts";

/**
 * Stands for the person who reads the camera's picture, gives the chore by the names in it, and says what is furniture.
 * The agent learns nothing else of the truth. A thing that the camera has not found cannot be asked for.
 */
export class Onlooker {
  look: LookErrors | undefined;
  readonly #trueIds = new Map<Id, Id>();

  constructor(private readonly chore: Chore, private readonly simulator: Simulator) {}

  readonly taskFor = async (seen: Scene, agent: Agent): Promise<Task> => {
    const truth = this.simulator.truth(), found = counterparts(seen, truth);
    this.look = errorsOf(seen, truth);
    for (const [id, { fixed }] of found) if (fixed) await agent.rename(id, { fixed });
    const ids = new Map(truth.objects.map(({ id }, index) => [id, `unfound thing ${index + 1}`]));
    for (const [id, real] of found) ids.set(real.id, id);
    return { goal: JSON.parse(JSON.stringify(this.chore.goal), (_, value) => ids.get(value) ?? value) };
  };

  /** Tracks the true object behind each of the agent's ids. */
  watch(seen: Scene): void {
    const inSight = { ...seen, objects: seen.objects.filter(({ sighting }) => sighting === "seen") };
    for (const [id, real] of counterparts(inSight, this.simulator.truth())) this.#trueIds.set(id, real.id);
  }

  trueIdOf(id: Id): Id {
    return this.#trueIds.get(id) ?? id;
  }

  understand({ skill, object, disturbs }: Announced): Announced {
    return { skill, object: this.trueIdOf(object), disturbs: disturbs?.map((id) => this.trueIdOf(id)) };
  }
}
