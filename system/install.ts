import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import which from "which";
import { InputError } from "../intents/errors.ts";

const CONDA_CLIENTS = ["micromamba", "mamba", "conda"];
const LAST_LINES = 20;

export const HOW_TO_GET_CONDA = "install micromamba (https://mamba.readthedocs.io), mamba or conda";

export const findProgram = (name: string): string | undefined => which.sync(name, { nothrow: true }) ?? undefined;

/** A program that can install from conda-forge, if this machine has one. */
export const findConda = (): string | undefined => CONDA_CLIENTS.map(findProgram).find(Boolean);

export const lastLines = (text: string): string => text.trimEnd().split("\n").slice(-LAST_LINES).join("\n");

/** Runs one step of an installation. What it prints is shown only if it fails. */
export async function runStep(program: string, args: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(program, { ...options, args, stdin: "null" }).output();
  const output = new TextDecoder().decode(stdout), errors = new TextDecoder().decode(stderr);
  if (success) return output;
  const cure = "Check the network and the free disk space, then run the command again.";
  throw new InputError(`${basename(program)} ${args[0]} failed:\n${lastLines(output + errors)}\n${cure}`);
}

export async function installFromCondaForge(conda: string, prefix: string, packages: string[]): Promise<void> {
  const channel = ["--override-channels", "--channel", "conda-forge"];
  await runStep(conda, ["create", "--yes", "--quiet", "--prefix", prefix, ...channel, ...packages]);
}

const recipeFile = (folder: string): string => join(folder, ".installed");

export const isInstalled = (folder: string, recipe: string): boolean =>
  existsSync(recipeFile(folder)) && Deno.readTextFileSync(recipeFile(folder)) === recipe;

/**
 * Makes a folder by `install`, unless it is already there, whole and made by the same `recipe`. What an interrupted
 * installation left is removed, and a second process waits for the first.
 */
export async function installOnce(folder: string, recipe: string, install: () => Promise<void>): Promise<void> {
  await Deno.mkdir(dirname(folder), { recursive: true });
  using lock = await Deno.open(`${folder}.lock`, { create: true, write: true });
  await lock.lock(true);
  if (isInstalled(folder, recipe)) return;
  await rm(folder, { recursive: true, force: true });
  await install();
  await Deno.writeTextFile(recipeFile(folder), recipe);
}
