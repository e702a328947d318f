import { minWidthOf } from "../../arm/grippers/gripper.ts";
import { endOf } from "../../arm/motion/spline.ts";
import { legsOf, planStages } from "../../arm/motion/stages.ts";
import { largeSwingsOf } from "../../arm/motion/swings.ts";
import type { ArmState, Trajectory } from "../../arm/motion/trajectory.ts";
import { intendedScene, type Option } from "../../intents/option.ts";
import { isRefusal, type Refusal, type SwingForecast } from "../../intents/ports.ts";
import { pushedScene } from "../../intents/pushing.ts";
import type { Id, Scene } from "../../intents/scene.ts";
import { type Swing, SWING_TOLERANCE } from "../../intents/swing.ts";
import type { RobotIO } from "../robot_io.ts";

/** Plans the motions that lie ahead, from where the arm is now, to tell their large swings. It moves nothing. */
export class ArmSwingForecast implements SwingForecast {
  constructor(private readonly io: RobotIO) {}

  toHome(scene: Scene): Swing[] {
    const run = new DryRun(this.io, scene);
    run.withdraw(scene, { home: true });
    return run.takeSwings();
  }

  toHover(scene: Scene, id: Id): Swing[] {
    const run = new DryRun(this.io, scene);
    run.withdraw(scene);
    run.follow(this.io.arm.planHover(run.state, scene, id));
    return run.takeSwings();
  }

  of(steps: readonly { readonly scene: Scene; readonly option: Option }[]): Swing[] {
    if (!steps[0]) return [];
    const run = new DryRun(this.io, steps[0].scene);
    if (!run.state.grasp) run.withdraw(steps[0].scene);
    return steps.flatMap(({ scene, option }, step) => {
      run.execute(scene, option);
      return run.takeSwings().map((swing) => ({ ...swing, step }));
    });
  }
}

/** Goes through the legs that the executor would send. A leg that is refused is left out. */
class DryRun {
  state: ArmState;
  readonly #legs: Trajectory[] = [];

  constructor(private readonly io: RobotIO, scene: Scene) {
    const { arm, joints } = io, held = scene.objects.find(({ sighting }) => sighting === "held");
    const state = { joints: joints.lastHeard(arm.jointNames), width: io.widthNow() ?? 0 };
    this.state = { ...state, grasp: held && arm.graspOf(state, scene, held.id) };
  }

  follow(leg: Trajectory | Refusal): void {
    if (isRefusal(leg)) return;
    this.#legs.push(leg);
    this.state = { ...this.state, joints: endOf(leg) };
  }

  withdraw(scene: Scene, { home = !this.io.profile.perception.sees_everything } = {}): void {
    this.follow(this.io.arm.planRetreat(this.state, scene));
    if (home) this.follow(this.io.arm.planHome(this.state, scene));
  }

  execute(scene: Scene, option: Option): void {
    const stages = planStages(this.io.arm, this.state, scene, option);
    if (isRefusal(stages)) return;
    for (const stage of stages) {
      for (const leg of legsOf(stage)) this.follow(leg);
      if (stage.type === "push") {
        this.state = { joints: this.state.joints, width: minWidthOf(this.io.arm.spec.gripper) };
        return this.withdraw(pushedScene(scene, stage.push));
      }
      if (stage.type === "place") this.state = { joints: this.state.joints, width: stage.release };
    }
    this.withdraw(intendedScene(scene, option));
  }

  /** Those of the legs since the last call. One that is nearly large may turn out large, so it is told too. */
  takeSwings(): Swing[] {
    return largeSwingsOf(this.io.arm.chain, this.#legs.splice(0), SWING_TOLERANCE);
  }
}
