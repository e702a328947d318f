import { join } from "node:path";
import { homeFolder } from "../home.ts";

/** A new name under `AFFORD_HOME` for a recording or its page, without the extension. Names sort by time. */
export function storedName(subject: string): string {
  const time = new Date().toISOString().replaceAll(/[:.]/g, "-");
  return join(homeFolder("recordings"), `${time}_${subject.replaceAll(/[^\w-]+/g, "_").slice(0, 60)}`);
}
