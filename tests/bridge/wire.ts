import { once } from "node:events";
import { WebSocket, WebSocketServer } from "ws";
import { cancelServiceOf, STANDARD_NAME, toTime } from "../../bridge/rosbridge/messages.ts";
import { toSeconds } from "../../system/ros.ts";

export const isGoal = (frame) => frame.op === "send_action_goal";
export const isArmGoal = (frame) => isGoal(frame) && frame.action === STANDARD_NAME.armAction;
export const isCancel = (frame) =>
  frame.service === cancelServiceOf(STANDARD_NAME.armAction) && Object.keys(frame.args).length === 0;

/** A goal that takes `factor` times as long, as under a turned-down speed slider. */
export function slowed(frame, factor: number) {
  const points = frame.args.trajectory.points.map(({ positions, velocities, time_from_start }) => ({
    positions,
    velocities: velocities.map((velocity) => velocity / factor),
    time_from_start: toTime(toSeconds(time_from_start) * factor),
  }));
  return { ...frame, args: { ...frame.args, trajectory: { ...frame.args.trajectory, points } } };
}

/** Passes on everything but the detections of one object, while `hidden` says so. */
export function hide(wire, id, hidden = () => true) {
  wire.down = (frame, socket) => {
    if (frame.topic !== STANDARD_NAME.detections || !hidden()) return socket.toClient(frame);
    socket.toClient({ ...frame, msg: { ...frame.msg, detections: frame.msg.detections.filter((d) => d.id !== id) } });
  };
}

/**
 * Stands between a client and a bridge, so that a test can read, hold back, change or invent any frame.
 * Its hooks get each frame and the socket that it came by, and pass on what they choose.
 */
export class Wire implements AsyncDisposable {
  /** Every frame that clients sent, with its `socket`. */
  readonly sent = [];
  readonly sockets = [];
  up = (frame, socket) => socket.toBridge(frame);
  down = (frame, socket) => socket.toClient(frame);

  private constructor(private readonly server: WebSocketServer, bridgeUrl: string) {
    server.on("connection", (client) => this.#join(client, new WebSocket(bridgeUrl)));
  }

  static async to(bridgeUrl: string): Promise<Wire> {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    await once(server, "listening");
    return new Wire(server, bridgeUrl);
  }

  get url(): string {
    return `ws://127.0.0.1:${this.server.address().port}`;
  }

  /** Hands the first frame that `test` picks to `instead`, and passes on the rest. */
  divert(test, instead): void {
    const usual = this.up;
    this.up = (frame, socket) => {
      if (!test(frame)) return usual(frame, socket);
      this.up = usual;
      instead(frame, socket);
    };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.sockets.map((socket) => socket.cut()));
    await new Promise((resolve) => this.server.close(resolve));
  }

  #join(client: WebSocket, bridge: WebSocket): void {
    const ends = [client, bridge];
    const opened = new Promise((resolve) => bridge.on("open", resolve));
    const closed = Promise.all(ends.map((end) => new Promise((resolve) => end.on("close", resolve))));
    const socket = {
      toBridge: (frame) => opened.then(() => bridge.send(JSON.stringify(frame))),
      toClient: (frame) => client.send(JSON.stringify(frame)),
      cut() {
        for (const end of ends) end.terminate();
        return closed;
      },
    };
    this.sockets.push(socket);
    for (const end of ends) end.on("error", () => {});
    client.on("close", () => opened.then(() => bridge.close()));
    bridge.on("close", () => client.close());
    bridge.on("message", (data) => this.down(JSON.parse(data), socket));
    client.on("message", (data) => {
      const frame = JSON.parse(data);
      this.sent.push({ ...frame, socket });
      this.up(frame, socket);
    });
  }
}
