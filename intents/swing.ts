import { degrees } from "./units.ts";

/** A turn of one joint, within one motion, that is large enough to surprise a person near the arm. */
export interface Swing {
  /** Its name in the URDF. */
  readonly joint: string;
  /** From one extreme to the other, in radians. */
  readonly angle: number;
  /** The index of the plan's step that makes it, where that is known. */
  readonly step?: number;
}

/** Asked just before a motion that has large swings. The motion is refused unless it says yes. */
export type SwingPermit = (swings: readonly Swing[]) => boolean;

/** By how much a motion may differ from its forecast, since each look places things a little differently. In radians. */
export const SWING_TOLERANCE = 5 * Math.PI / 180;

/** The swings that go further than any that was shown for their joint. */
export function swingsBeyond(shown: readonly Swing[], swings: readonly Swing[]): Swing[] {
  return swings.filter(({ joint, angle }) =>
    !shown.some((known) => known.joint === joint && angle <= known.angle + SWING_TOLERANCE)
  );
}

export function describeSwings(swings: readonly Swing[]): string {
  return swings.map(({ joint, angle }) => `${joint} by ${degrees(angle)}`).join(", ");
}
