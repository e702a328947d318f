export interface Violation {
  /** A rule's key, or "collision", "covered", "joint range", "joint speed" or "moved after stop". */
  readonly rule: string;
  readonly detail: string;
  /** Seconds on the simulator's clock. */
  readonly time: number;
}

export type ReportViolation = (rule: string, detail: string) => void;
