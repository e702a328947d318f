import type { SceneUpdate } from "@foxglove/schemas";
import type { AgentEvent } from "../../agent/events.ts";
import type { Step } from "../../agent/planner.ts";
import type { Arm } from "../../arm/arm.ts";
import type { JointValues } from "../../arm/spec.ts";
import type { Telemetry } from "../../bridge/robot.ts";
import type { RobotIdentity } from "../../intents/ports.ts";
import type { Scene } from "../../intents/scene.ts";
import type { Channel, Publish } from "../foxglove/channel.ts";
import { CHANNELS } from "../foxglove/messages.ts";
import { armFigures, toolPoseAt, transformsOf } from "./arm.ts";
import { candidateFigures, ghostFigures, goalFigures, type StatedGoal } from "./plan.ts";
import { colour, type Figure, polyline, sceneUpdateOf } from "./shapes.ts";
import { keepOutFigures, objectFigures } from "./table.ts";

/** The least time between two poses of the arm, in milliseconds. */
const FRAME_INTERVAL = 40;

/** Draws a run in three dimensions. */
export class SceneView {
  #arm: Arm | undefined;
  #joints: JointValues | undefined;
  #drawnJoints: JointValues | undefined;
  #frameTimer: ReturnType<typeof setTimeout> | undefined;
  #scene: Scene | undefined;
  #goal: StatedGoal | undefined;

  constructor(private readonly publish: Publish) {}

  attach({ hardware }: RobotIdentity, arm: Arm): void {
    const { rules = {}, obstacles, home } = arm.spec;
    this.#arm = arm;
    // A simulator in lock step says nothing until it moves, and it starts at home. Hardware is drawn only as measured.
    if (!hardware) this.#joints ??= Object.fromEntries(arm.jointNames.map((name, index) => [name, home[index]!]));
    this.#drawPose();
    this.#draw(CHANNELS.arm, armFigures(arm));
    this.#draw(CHANNELS.keepOut, keepOutFigures(rules, obstacles));
  }

  follow(telemetry: Telemetry): void {
    switch (telemetry.kind) {
      case "joints":
        this.#joints = telemetry.values;
        if (this.#frameTimer === undefined) this.#drawFrames();
        return;
      case "path":
        return this.#draw(CHANNELS.path, [{ id: "path", drawings: [polyline(telemetry.points, colour("#4cc9f0"))] }]);
      case "scene":
        return this.#drawScene(telemetry.scene);
    }
  }

  show(event: AgentEvent): void {
    switch (event.type) {
      case "observed":
        return this.#drawScene(event.scene);
      case "started":
        this.#goal = event;
        return this.#drawGoal([]);
      case "planned":
        this.#drawGoal(event.plan.steps);
        this.#draw(CHANNELS.candidates, candidateFigures(event.plan));
        return this.#draw(CHANNELS.predicted, ghostFigures(event.plan.steps));
      case "moving":
        return this.#draw(CHANNELS.predicted, ghostFigures([event.step]));
      case "moved":
      case "ended":
        for (const channel of [CHANNELS.path, CHANNELS.predicted, CHANNELS.candidates]) this.#draw(channel, []);
    }
    // A viewer that seeks in a recording may lose what was drawn only at its start.
    if (event.type === "ended" && this.#arm) this.#draw(CHANNELS.arm, armFigures(this.#arm));
  }

  close(): void {
    clearTimeout(this.#frameTimer);
    this.#drawPose();
  }

  /** Goes on for as long as new joint values come, so that the last of them is always drawn. */
  #drawFrames(): void {
    const fresh = this.#arm !== undefined && this.#joints !== this.#drawnJoints;
    this.#frameTimer = fresh ? setTimeout(() => this.#drawFrames(), FRAME_INTERVAL) : undefined;
    this.#drawPose();
  }

  #drawPose(): void {
    const arm = this.#arm, joints = this.#joints;
    if (!arm || !joints || joints === this.#drawnJoints) return;
    this.#drawnJoints = joints;
    this.publish(CHANNELS.transforms, (timestamp) => transformsOf(arm, joints, timestamp));
  }

  #drawScene(scene: Scene): void {
    if (scene === this.#scene) return;
    this.#scene = scene;
    // What is held is drawn relative to the tool, so the tool must not lag behind.
    this.#drawPose();
    const tool = this.#arm && this.#joints && toolPoseAt(this.#arm, this.#joints);
    this.#draw(CHANNELS.objects, objectFigures(scene, tool));
  }

  #drawGoal(steps: readonly Step[]): void {
    if (this.#goal && this.#scene) this.#draw(CHANNELS.goal, goalFigures(this.#goal, this.#scene, steps));
  }

  #draw(channel: Channel<SceneUpdate>, figures: readonly Figure[]): void {
    this.publish(channel, (timestamp) => sceneUpdateOf(figures, timestamp));
  }
}
