/** The entry point of `afford stop`. It stores the stop, and only then loads the command line. */
import { beginStop } from "./robot/first_stop.ts";

// Any other flag may be one that stops nothing, such as --help, and is left to the command line.
if (Deno.args[0] === "stop" && Deno.args.every((arg) => !arg.startsWith("-") || /^--robot(=|$)/.test(arg))) {
  await beginStop();
}
// Before Deno runs a line, it reads every file that can be reached by a literal specifier.
await import(import.meta.resolve("./cli.ts"));
