/** Never "-0". */
const fixed = (value: number, digits: number): string => Number(value.toFixed(digits)).toFixed(digits);

/** A length in metres, for people. */
export const millimetres = (length: number, digits = 0): string => `${fixed(length * 1000, digits)} mm`;

/** An angle in radians, for people. */
export const degrees = (angle: number, digits = 0): string => `${fixed(angle * 180 / Math.PI, digits)}°`;

/** To a tenth of a millimetre or milliradian, for files. Never -0. */
export const rounded = (value: number): number => Number(value.toFixed(4)) || 0;

export const coordinates = (point: readonly number[]): string => `[${point.map((x) => fixed(x, 3)).join(", ")}]`;
