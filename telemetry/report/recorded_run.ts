import { z } from "zod";
import { InputError } from "../../intents/errors.ts";
import type { Picture } from "../../intents/photograph.ts";
import * as messages from "../foxglove/messages.ts";
import {
  CHANNELS,
  type ModelAnswer,
  type OutcomeMessage,
  type PlanMessage,
  type RunPhase,
  type SceneMessage,
  type SearchNode,
  type StateMessage,
} from "../foxglove/messages.ts";
import { type Integrity, playBack, type RecordedMessage } from "../recording/playback.ts";

export interface RecordedPlan {
  readonly kind: "plan";
  readonly plan: PlanMessage;
  tree: readonly SearchNode[];
}

export interface RecordedMove extends OutcomeMessage {
  readonly kind: "move";
  /** From 1, through the whole recording. */
  readonly number: number;
  readonly seconds: number;
  /** The camera's, afterwards. */
  readonly picture: Picture | undefined;
}

/** All that was done for one goal. */
export interface RecordedTask {
  /** The last one that was recorded for it. */
  state: StateMessage;
  readonly firstScene: SceneMessage | undefined;
  readonly firstPicture: Picture | undefined;
  /** An unfinished move was refused, stopped or cut off, so that nothing was observed of it. */
  readonly entries: (RecordedPlan | RecordedMove | { readonly kind: "unfinished"; readonly words: string })[];
}

const logEntry = z.object({ message: z.string() });
const image = z.object({ data: z.base64() });

/** Of the camera's pictures, a page holds so many. */
export const MOST_PICTURES = 100;

/** A recording, without what is only there to be drawn in three dimensions. Times are in seconds from its start. */
export class RecordedRun {
  readonly tasks: RecordedTask[] = [];
  readonly moves: RecordedMove[] = [];
  readonly answers: ModelAnswer[] = [];
  readonly log: { readonly time: number; readonly message: string }[] = [];
  readonly secondsIn = new Map<RunPhase, number>();
  state: StateMessage | undefined;
  integrity: Integrity = "whole";
  /** Nanoseconds since 1970. */
  start: bigint | undefined;
  seconds = 0;
  /** The camera's last. */
  picture: Picture | undefined;
  /** How many its goals and moves have, kept or not. */
  pictures = 0;
  #jpeg: string | undefined;
  #scene: SceneMessage | undefined;
  #moveStart = 0;

  static async read(path: string): Promise<RecordedRun> {
    const run = new RecordedRun();
    run.integrity = await playBack(path, (message) => {
      try {
        run.#take(message);
      } catch (cause) {
        throw new InputError(`${path}: a message on ${message.topic} is not as afford writes it.`, { cause });
      }
    });
    return run;
  }

  #take({ topic, time, data }: RecordedMessage): void {
    const read = <T>(shape: z.ZodType<T>): T => shape.parse(JSON.parse(new TextDecoder().decode(data)));
    const entries = this.tasks.at(-1)?.entries ?? [];
    this.#advanceTo(time);
    switch (topic) {
      case CHANNELS.state.topic:
        return this.#enter(read(messages.state));
      case CHANNELS.scene.topic:
        this.#scene = read(messages.scene);
        break;
      case CHANNELS.image.topic:
        this.#jpeg = read(image).data;
        break;
      case CHANNELS.outlines.topic:
        this.picture = this.#jpeg === undefined ? undefined : pictureOf(this.#jpeg, read(messages.outlines));
        break;
      case CHANNELS.plan.topic:
        entries.push({ kind: "plan", plan: read(messages.plan), tree: [] });
        break;
      case CHANNELS.search.topic: {
        const planning = entries.at(-1);
        if (planning?.kind === "plan") planning.tree = read(messages.search).nodes;
        break;
      }
      case CHANNELS.outcome.topic: {
        const [number, seconds] = [this.moves.length + 1, this.seconds - this.#moveStart];
        const picture = this.#keepPicture();
        const move: RecordedMove = { kind: "move", number, seconds, picture, ...read(messages.outcome) };
        if (entries.at(-1)?.kind === "unfinished") entries.pop();
        entries.push(move);
        this.moves.push(move);
        break;
      }
      case CHANNELS.model.topic:
        this.answers.push(read(messages.model));
        break;
      case CHANNELS.log.topic:
        this.log.push({ time: this.seconds, message: read(logEntry).message });
    }
  }

  #keepPicture(): Picture | undefined {
    return this.picture && ++this.pictures <= MOST_PICTURES ? this.picture : undefined;
  }

  #advanceTo(time: bigint): void {
    const seconds = Number(time - (this.start ??= time)) / 1e9, phase = this.state?.phase ?? "idle";
    this.secondsIn.set(phase, (this.secondsIn.get(phase) ?? 0) + seconds - this.seconds);
    this.seconds = seconds;
  }

  #enter(state: StateMessage): void {
    if (state.goal_number > (this.state?.goal_number ?? 0)) {
      this.tasks.push({ state, firstScene: this.#scene, firstPicture: this.#keepPicture(), entries: [] });
    }
    this.state = state;
    const task = this.tasks.at(-1);
    // What comes between the end of one goal and the start of the next belongs to neither.
    if (!task || task.state.status) return;
    task.state = state;
    if (state.phase !== "moving") return;
    this.#moveStart = this.seconds;
    task.entries.push({ kind: "unfinished", words: state.step });
  }
}

function pictureOf(jpeg: string, { objects, ...size }: z.infer<typeof messages.outlines>): Picture {
  const paired = (values: number[]) => values.flatMap((y, i) => i % 2 === 1 ? [[values[i - 1]!, y] as const] : []);
  return { ...size, jpeg, outlines: objects.map((object) => ({ ...object, points: paired(object.points) })) };
}
