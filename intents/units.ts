/** A length in metres, for people. */
export const millimetres = (length: number, digits = 0): string => `${(length * 1000).toFixed(digits)} mm`;

/** An angle in radians, for people. */
export const degrees = (angle: number, digits = 0): string => `${(angle * 180 / Math.PI).toFixed(digits)}°`;

/** To a tenth of a millimetre or milliradian, for files. Never -0. */
export const rounded = (value: number): number => Number(value.toFixed(4)) || 0;

export const coordinates = (point: readonly number[]): string => `[${point.map((x) => x.toFixed(3)).join(", ")}]`;
