import type { MainModule } from "@mujoco/mujoco";

export type Mujoco = MainModule;

let loading: Promise<Mujoco> | undefined;

/** The process's one MuJoCo. It takes about 0.2 s to load, so nothing is imported until it is asked for. */
export function loadMujoco(): Promise<Mujoco> {
  loading ??= import("@mujoco/mujoco").then(({ default: load }) => (load as unknown as () => Promise<Mujoco>)());
  return loading;
}
