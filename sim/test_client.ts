import { once } from "node:events";
import { type ClientOptions, WebSocket } from "ws";
import { BUILTIN_ARM } from "../arm/builtin.ts";
import { thing } from "../arm/test_scenes.ts";
import { ROS_TYPE, STANDARD_NAME, toTime } from "../bridge/rosbridge/messages.ts";
import type { ClientFrame } from "../bridge/rosbridge/protocol.ts";
import type { Point } from "../intents/geometry.ts";
import type { Scene, SceneObject } from "../intents/scene.ts";

/** Whatever a bridge sent, unchecked. */
// deno-lint-ignore no-explicit-any
export type RawFrame = Record<string, any>;

/** A bare rosbridge client for the simulator's tests. It shares nothing with the real one, and keeps every frame. */
export class TestClient implements AsyncDisposable {
  readonly frames: RawFrame[] = [];
  /** Resolves to the code that the socket closed with. */
  readonly closed: Promise<number>;
  readonly #waiting = new Set<(frame: RawFrame) => void>();
  #count = 0;

  private constructor(readonly socket: WebSocket) {
    this.closed = new Promise((resolve) => socket.on("close", resolve));
    socket.on("message", (data) => {
      this.frames.push(JSON.parse(data.toString()));
      for (const waiter of this.#waiting) waiter(this.frames.at(-1)!);
    });
  }

  static async connect(url: string, options?: ClientOptions): Promise<TestClient> {
    const client = new TestClient(new WebSocket(url, options));
    await once(client.socket, "open");
    return client;
  }

  send(frame: ClientFrame): void {
    this.socket.send(JSON.stringify(frame));
  }

  /** The next frame that passes a test. */
  next(test: (frame: RawFrame) => boolean): Promise<RawFrame> {
    return new Promise((resolve) => {
      const waiter = (frame: RawFrame): void => {
        if (test(frame) && this.#waiting.delete(waiter)) resolve(frame);
      };
      this.#waiting.add(waiter);
    });
  }

  /** Resolves to the first message. */
  async subscribe(topic: string): Promise<RawFrame> {
    this.send({ op: "subscribe", topic });
    return (await this.next((frame) => frame.topic === topic)).msg;
  }

  call(service: string, args: RawFrame = {}): Promise<RawFrame> {
    const id = `call ${++this.#count}`;
    this.send({ op: "call_service", id, service, args });
    return this.next((frame) => frame.id === id);
  }

  goal(action: string, type: string, args: RawFrame, id = `goal ${++this.#count}`): Promise<RawFrame> {
    this.send({ op: "send_action_goal", id, action, action_type: type, args, feedback: true });
    return this.next((frame) => frame.id === id && frame.op === "action_result");
  }

  moveArm(args: RawFrame, id?: string): Promise<RawFrame> {
    return this.goal(STANDARD_NAME.armAction, ROS_TYPE.followJointTrajectory, args, id);
  }

  grip(position: number): Promise<RawFrame> {
    return this.goal(STANDARD_NAME.gripperAction, ROS_TYPE.gripperCommand, { command: { position, max_effort: 20 } });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.socket.close();
    await this.closed;
  }
}

/** A goal that takes the built-in arm to `positions`, from rest to rest. */
export function goalTo(positions: readonly number[], seconds: number): RawFrame {
  const point = { positions, velocities: positions.map(() => 0), time_from_start: toTime(seconds) };
  return { trajectory: { joint_names: positions.map((_, i) => `joint${i + 1}`), points: [point] } };
}

export const objectAt = (label: string, at: Point, yaw = 0): SceneObject => thing(label, at, { yaw });

export const sceneOf = (...objects: SceneObject[]): Scene => ({ table: BUILTIN_ARM.table, time: 0, objects });
