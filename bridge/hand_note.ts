export type { Note } from "./note.ts";
