import { Option } from "commander";

export const robotOption = (): Option =>
  new Option("--robot <profile>", "a robot's profile: a file, or the name of a stored one");
