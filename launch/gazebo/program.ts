import { InputError } from "../../intents/errors.ts";
import { findProgram, lastLines } from "../../system/install.ts";

/** How long a program may take to end when asked, in milliseconds. */
const GRACE = 10_000;
const KEPT_CHARACTERS = 20_000;

export type CommandLine = readonly [program: string, ...args: string[]];

export interface ExitStatus {
  readonly success: boolean;
  /** How it ended, and what it last printed. */
  readonly report: string;
}

/** A child process that ends with its scope, or with this process. Its last output is kept to explain a failure. */
export class Program implements AsyncDisposable {
  readonly ended: Promise<ExitStatus>;
  readonly #child: Deno.ChildProcess;
  #output = "";
  #running = true;

  constructor(name: string, command: CommandLine, cwd: string, env: Record<string, string>) {
    const streams = { stdin: "null", stdout: "piped", stderr: "piped" } as const;
    const setpriv = findProgram("setpriv");
    if (!setpriv) throw new InputError(`${name} is started by setpriv, which is missing. Install util-linux.`);
    // The kernel then ends the child even if this process is killed.
    const args = ["--pdeathsig", "KILL", ...command];
    this.#child = new Deno.Command(setpriv, { args, cwd, env, clearEnv: true, ...streams }).spawn();
    const exit = this.#child.status.finally(() => this.#running = false);
    this.ended = Promise.all([exit, this.#keep(this.#child.stdout), this.#keep(this.#child.stderr)]).then(
      ([{ success, code, signal }]) => ({
        success,
        report: `${name} ended with ${signal ?? `exit code ${code}`}.\n${lastLines(this.#output)}`.trim(),
      }),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#signal("SIGINT");
    const timer = setTimeout(() => this.#signal("SIGKILL"), GRACE);
    await this.ended;
    clearTimeout(timer);
  }

  #signal(signal: Deno.Signal): void {
    if (this.#running) this.#child.kill(signal);
  }

  async #keep(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<void> {
    for await (const text of stream.pipeThrough(new TextDecoderStream())) {
      this.#output = (this.#output + text).slice(-KEPT_CHARACTERS);
    }
  }
}
