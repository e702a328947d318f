import { type Box, distance, radiusOf } from "../../intents/geometry.ts";
import { turnedLike } from "../boxes.ts";
import type { FusedDetection } from "../detection.ts";

/** The standard error on each axis that an observation aims at, in metres. */
const PRECISION = 0.0012;
/** Fewer degrees of freedom than this tell too little, and more than that are too old. */
const FEWEST = 4, MOST = 200;

/** Measures how much a camera's poses shake from frame to frame. */
export class NoiseMeter {
  /** Squared errors, in square metres on one axis: one for each degree of freedom, oldest first. */
  #ofPlace: number[] = [];
  #ofHeading: number[] = [];

  measure(detections: readonly FusedDetection[]): void {
    for (const mean of detections) {
      const { samples } = mean, freedom = samples.length - 1;
      const variance = (error: (sample: Box) => number) =>
        Array<number>(freedom).fill(samples.reduce((sum, sample) => sum + error(sample) ** 2 / 3, 0) / freedom);
      this.#ofPlace.push(...variance(({ pose }) => distance(pose.position, mean.pose.position)));
      this.#ofHeading.push(...variance((box) => (turnedLike(box, mean).pose.yaw - mean.pose.yaw) * radiusOf(mean)));
    }
    const kept = Math.max(MOST, detections.reduce((sum, { samples }) => sum + samples.length, 0));
    [this.#ofPlace, this.#ofHeading] = [this.#ofPlace.slice(-kept), this.#ofHeading.slice(-kept)];
  }

  /** The standard deviation on each axis, in metres, once it is known. */
  get deviation(): number | undefined {
    const { length } = this.#ofPlace;
    if (length < FEWEST) return undefined;
    // The median, since the heading of a round thing is arbitrary.
    const ofHeading = this.#ofHeading.toSorted((a, b) => a - b)[Math.floor((length - 1) / 2)]!;
    return Math.sqrt(this.#ofPlace.reduce((sum, variance) => sum + variance) / length + ofHeading);
  }

  /** How many frames must be averaged. */
  get framesNeeded(): number {
    return Math.max(1, Math.ceil(((this.deviation ?? Infinity) / PRECISION) ** 2));
  }
}
