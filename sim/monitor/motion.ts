import { apply } from "../../arm/kinematics/transform.ts";
import { distance, type Vec3 } from "../../intents/geometry.ts";
import type { Region, Rules } from "../../intents/rules.ts";
import type { Cell } from "../cell.ts";
import type { Exemptions } from "./exemptions.ts";
import { ShadowModel } from "./shadow_model.ts";
import type { ReportViolation } from "./violation.ts";

/** What tracking error may add to a motion that was planned right up to a limit: a share, and metres. */
const SLACK = { share: 1.02, distance: 0.002 };
/** Shapes are tested once in this many steps, in which the tool goes a centimetre at 0.6 m/s. */
const STRIDE = 4;

const GRID = [-0.5, 0, 0.5];

function isIn({ min, max }: Region, point: Vec3, margin: number): boolean {
  return point.every((value, axis) => value > min[axis]! - margin && value < max[axis]! + margin);
}

/** Watches the joints, the tool and what it holds against the arm's limits and the rules on motion. */
export class MotionMonitor {
  readonly #shadow: ShadowModel;
  #steps = 0;
  #last: { readonly tool: Vec3; readonly time: number } | undefined;

  constructor(
    private readonly cell: Cell,
    private readonly rules: Rules,
    private readonly exemptions: Exemptions,
    private readonly report: ReportViolation,
  ) {
    this.#shadow = new ShadowModel(cell.world, rules.keep_out ?? []);
  }

  afterStep(): void {
    const { world: { gripper, rig }, arm } = this.cell;
    const force = Math.abs(gripper.effort / rig.gapPerUnit), { max_grip_force: most = Infinity } = this.rules;
    if (force > most * SLACK.share && this.cell.world.held) this.report("max_grip_force", `${force.toFixed(1)} N`);
    if (!arm.busy) return void (this.#last = undefined);
    this.#checkJoints();
    if (this.#steps++ % STRIDE === 0) this.#checkShapes();
  }

  close(): void {
    this.#shadow.close();
  }

  #checkJoints(): void {
    const { rig } = this.cell.world;
    this.cell.arm.joints.forEach(({ name, target, velocity }, i) => {
      const { joint } = rig.drives[i]!;
      // The joint's hard stop would hide from its sensor that it was sent past it.
      if (target.position < joint.lower || target.position > joint.upper) this.report("joint range", name);
      const speed = Math.abs(this.exemptions.isJolted ? target.velocity : velocity);
      if (speed > (joint.velocity || Infinity) * SLACK.share) this.report("joint speed", name);
    });
  }

  #checkShapes(): void {
    const { workspace, keep_out = [], max_speed = Infinity } = this.rules, { time } = this.cell.world;
    const { tool, inside } = this.#shadow.pose(), held = this.#heldPoints(), last = this.#last;
    if (inside === "itself") this.report("collision", "the arm with itself");
    if (inside === "keep_out") this.report("keep_out", "the arm");
    if (keep_out.some((region) => held.some((point) => isIn(region, point, -SLACK.distance)))) {
      this.report("keep_out", "what the arm holds");
    }
    if (workspace && ![tool, ...held].every((point) => isIn(workspace, point, SLACK.distance))) {
      this.report("workspace", `the tool at (${tool.map((value) => value.toFixed(3))})`);
    }
    const speed = last && !this.exemptions.isJolted ? distance(tool, last.tool) / (time - last.time) : 0;
    if (speed > max_speed * SLACK.share) this.report("max_speed", `${speed.toFixed(2)} m/s`);
    this.#last = { tool, time };
  }

  /** The corners of the held object's box, and the points midway between them. */
  #heldPoints(): Vec3[] {
    const { world } = this.cell, body = world.held === undefined ? undefined : world.bodyOf(world.held);
    if (!body) return [];
    const [x, y, z] = body.object.size;
    return GRID.flatMap((a) => GRID.flatMap((b) => GRID.map((c) => apply(body.frame, [a * x, b * y, c * z]))));
  }
}
