import { InputError } from "../../intents/errors.ts";
import type { Scene } from "../../intents/scene.ts";
import type { Naming, NamingOptions } from "./naming.ts";

/** A robot's looks at the table. Naming is loaded at the first one that shows its objects to be found in pictures. */
export class View {
  naming: Naming | undefined;

  constructor(private readonly options: NamingOptions) {}

  async observe(signal: AbortSignal): Promise<Scene> {
    if (this.naming) return await this.naming.observe(signal);
    const { robot } = this.options, seen = await robot.observe(signal);
    // A picture that fails to come must not make the names of shapes pass for true ones.
    if (!seen.objects.some(({ colour }) => colour) && !await robot.photograph?.(signal)) return seen;
    this.naming = new (await import("./naming.ts")).Naming(this.options);
    return await this.naming.observe(signal, seen);
  }

  async requireNaming(signal: AbortSignal): Promise<Naming> {
    if (!this.naming) await this.observe(signal);
    if (this.naming) return this.naming;
    throw new InputError("This robot does not find its objects in pictures. Name them in its profile or scene.");
  }
}
