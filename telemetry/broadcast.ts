import { join } from "node:path";
import type { AgentEvent } from "../agent/events.ts";
import type { Arm } from "../arm/arm.ts";
import type { Telemetry } from "../bridge/robot.ts";
import { abridged, Fault, messageOf } from "../intents/errors.ts";
import type { RobotIdentity } from "../intents/ports.ts";
import { heldObject } from "../intents/scene.ts";
import { homeFolder } from "../system/home.ts";
import { PortError } from "../system/loopback.ts";
import { say } from "../system/terminal.ts";
import { type Publish, publisherTo, type Sink } from "./foxglove/channel.ts";
import { EventPublisher } from "./foxglove/event_publisher.ts";
import { CHANNELS } from "./foxglove/messages.ts";
import { serveFoxglove } from "./foxglove/server.ts";
import { SceneView } from "./markers/scene_view.ts";
import { recordTo } from "./recording/recorder.ts";

/** A new name under `AFFORD_HOME` for a recording or its page, without the extension. Names sort by time. */
export function storedName(subject: string): string {
  const time = new Date().toISOString().replaceAll(/[:.]/g, "-");
  return join(homeFolder("recordings"), `${time}_${subject.replaceAll(/[^\w-]+/g, "_").slice(0, 60)}`);
}

const DEFAULT_PORT = 8765;
/** The least time between two lines of a skill's feedback, in milliseconds. */
const FEEDBACK_MS = 200;

const channels = Object.values(CHANNELS);

/** Shows what happens to live viewers and recordings alike. Of its failures, only a lost recording affects the run. */
export class Broadcast {
  readonly #sinks: Sink[] = [];
  readonly #recordings: string[] = [];
  readonly #send = publisherTo(this.#sinks, () => performance.timeOrigin + performance.now());
  // The scene view also publishes from a timer, where an error would end the process.
  readonly #publish: Publish = (channel, make) => this.#safely(() => this.#send(channel, make));
  readonly #events = new EventPublisher(this.#publish);
  readonly #sceneView = new SceneView(this.#publish);
  #eventful = false;
  #complained = false;
  #moving = false;
  #feedbackAt = -Infinity;
  #loss: Fault | undefined;

  /** `onLoss` is told of a recording that failed, but not before the move under way has ended. */
  constructor(private readonly onLoss: (fault: Fault) => void) {}

  /** Another program on the default port is no reason to fail: a free one is taken instead. */
  async serve(port: number | "default", origins: readonly string[] | undefined, onStop: () => void): Promise<void> {
    const serveOn = (port: number) => serveFoxglove({ channels, port, origins, onStop });
    const server = port !== "default" ? await serveOn(port) : await serveOn(DEFAULT_PORT).catch((error) => {
      if (error instanceof PortError) return serveOn(0);
      throw error;
    });
    this.#sinks.push(server);
    say(`Foxglove: ${server.url}`, "dim");
  }

  record(path: string): void {
    const onFailure = (reason: string) => {
      const warning = `The recording ${path} ends here, because it could not be written: ${reason}`;
      say(warning, "red");
      this.#events.log(warning, "red");
      this.#loss = new Fault("storage_failed", `Nothing moves unrecorded, and ${path} could not be written`);
      this.#reportLoss();
    };
    this.#sinks.push(recordTo(path, { channels, onFailure }));
    this.#recordings.push(path);
  }

  recordAtHome(subject: string): void {
    this.record(`${storedName(subject)}.mcap`);
  }

  attach(robot: RobotIdentity, arm: Arm): void {
    this.#safely(() => this.#events.attach(robot));
    this.#safely(() => this.#sceneView.attach(robot, arm));
  }

  emit(event: AgentEvent): void {
    this.#moving = isMovingAfter(event, this.#moving);
    if (event.type !== "observed" && event.type !== "photographed") this.#keepRecordings();
    this.#safely(() => this.#events.tell(event));
    this.#safely(() => this.#sceneView.show(event));
    this.#reportLoss();
  }

  onTelemetry(telemetry: Telemetry): void {
    if (telemetry.kind === "feedback") return this.#safely(() => this.#logFeedback(telemetry));
    if (telemetry.kind === "path") {
      this.#moving = true;
      this.#keepRecordings();
    }
    this.#safely(() => this.#sceneView.follow(telemetry));
  }

  async close(): Promise<void> {
    this.#safely(() => this.#sceneView.close());
    await Promise.all(this.#sinks.splice(0).map((sink) => sink.close()));
    // A recording in which nothing happened, as after bad input, would only be in the way of the next try.
    if (!this.#eventful) await Promise.allSettled(this.#recordings.splice(0).map((path) => Deno.remove(path)));
  }

  #logFeedback({ skill, values }: Telemetry & { kind: "feedback" }): void {
    if (performance.now() - this.#feedbackAt < FEEDBACK_MS) return;
    this.#feedbackAt = performance.now();
    this.#events.log(abridged(`${skill}: ${JSON.stringify(values)}`), "dim");
  }

  #keepRecordings(): void {
    if (!this.#eventful) this.#recordings.forEach((path) => say(`Recording: ${path}`, "dim"));
    this.#eventful = true;
  }

  #reportLoss(): void {
    if (this.#loss && !this.#moving) this.onLoss(this.#loss);
  }

  #safely(show: () => void): void {
    try {
      show();
    } catch (error) {
      if (!this.#complained) say(`Viewers and recordings miss a part of this run: ${messageOf(error)}`, "yellow");
      this.#complained = true;
    }
  }
}

function isMovingAfter(event: AgentEvent, wasMoving: boolean): boolean {
  // A move that is refused half-way may leave its object in the hand, and only then is it not over.
  if (event.type === "observed") return wasMoving && heldObject(event.scene) !== undefined;
  if (["moved", "started", "awaiting approval", "ended"].includes(event.type)) return false;
  return wasMoving || event.type === "moving" || event.type === "homing";
}
