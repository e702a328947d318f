import type { SkillCall } from "../../../intents/lab_skills.ts";
import type { Robot } from "../../../intents/ports.ts";
import { loadOf, objectOf, restingPose, type Scene } from "../../../intents/scene.ts";
import { symbolicRobot } from "../../../sim/devices/symbolic_robot.ts";
import { PUT } from "./shortest.ts";
import { holds, type SkillsTask } from "./tasks.ts";

/** A task's simulated lab. It keeps its own count of the attempts, so that no method is judged by its own word. */
export class Lab {
  readonly robot: Robot;
  /** In words, each with whether the true rules allowed it. */
  readonly attempts: { readonly words: string; readonly worked: boolean; readonly call?: SkillCall }[] = [];
  readonly #truth: () => Scene;

  constructor(readonly task: SkillsTask) {
    const { truth, ...robot } = symbolicRobot(task.scene, task.rules);
    const noted = async <T>(words: string, attempt: () => Promise<T>, call?: SkillCall): Promise<T> => {
      const before = truth(), result = await attempt();
      this.attempts.push({ words, worked: truth() !== before, ...call && { call } });
      return result;
    };
    this.#truth = truth;
    this.robot = {
      ...robot,
      execute: (option, ...rest) =>
        noted(`put(${[option.object, ...option.supports].join(", ")})`, () => robot.execute(option, ...rest)),
      perform: (call, ...rest) => noted(wordsOfCall(call), () => robot.perform!(call, ...rest), call),
    };
  }

  get isDone(): boolean {
    return this.task.goal.every((wish) => holds(this.#truth(), wish));
  }

  /** How many steps have changed an object for good, beyond those that the shortest plan takes. */
  get needlessLasting(): number {
    const { lasting, solution } = this.task;
    const changes = (calls: readonly SkillCall[]) =>
      new Set(
        calls.filter(({ skill }) => lasting.includes(skill)).map((it) =>
          `${it.skill} ${Object.values(it.arguments)[0]}`
        ),
      );
    return changes(this.attempts.flatMap(({ call, worked }) => call && worked ? call : [])).difference(
      changes(solution),
    ).size;
  }

  /** Makes a call, or for `put` finds a place in the container and moves the object there. True if it worked. */
  async carryOut(call: SkillCall, signal: AbortSignal): Promise<boolean> {
    const scene = this.#truth();
    if (call.skill === PUT.name) {
      const object = objectOf(scene, call.arguments.object!), container = objectOf(scene, call.arguments.container!);
      const [x, y] = container.pose.position, shift = object.size[0] * (loadOf(scene, container.id).length % 3 - 1);
      const pose = restingPose(scene.table, object, { point: [x + shift, y], yaw: 0 }, [container]);
      await this.robot.execute({ object: object.id, pose, supports: [container.id] }, scene, signal);
    } else await this.robot.perform!(call, scene, signal);
    return this.attempts.at(-1)!.worked;
  }
}

export const wordsOfCall = (call: SkillCall): string => `${call.skill}(${Object.values(call.arguments).join(", ")})`;
