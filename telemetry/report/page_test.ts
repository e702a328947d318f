import assert from "node:assert/strict";
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publisherTo } from "../foxglove/channel.ts";
import { EventPublisher } from "../foxglove/event_publisher.ts";
import { CHANNELS } from "../foxglove/messages.ts";
import { recordTo } from "../recording/recorder.ts";
import { EVENTS, MARKUP, PICTURE, PLAN, ROBOT } from "../test_run.ts";
import { writeReport } from "./page.ts";
import { playBack } from "../recording/playback.ts";
import { RecordedRun } from "./recorded_run.ts";

const ended = (status) => ({ type: "ended", result: { status } });

/** A recording in which one event comes each second. */
async function recordingOf(events, more = () => {}) {
  const folder = mkdtempDisposableSync(join(tmpdir(), "afford-"));
  const path = join(folder.path, "run.mcap"), out = join(folder.path, "run.html");
  const recorder = recordTo(path, { channels: Object.values(CHANNELS), onFailure: assert.fail });
  let now = 0;
  const publish = publisherTo([recorder], () => now), publisher = new EventPublisher(publish);
  publisher.attach(ROBOT);
  for (const event of events) {
    now += 1000;
    publisher.tell(event);
  }
  more(publish);
  await recorder.close();
  const page = async (options) => await writeReport(path, out, options).then(() => Deno.readTextFile(out));
  return { path, out, page, [Symbol.dispose]: folder.remove };
}

const textOf = (page) => page.replaceAll(/<[^>]*>/g, " ").replaceAll(/\s+/g, " ");

Deno.test("a recording's time is divided among the phases", async () => {
  using recording = await recordingOf(EVENTS);
  const { secondsIn, moves } = await RecordedRun.read(recording.path);
  const seconds = Object.fromEntries(secondsIn.entries().map(([phase, time]) => [phase, Math.round(time)]));
  assert.deepEqual(seconds, { idle: 2, observing: 3, searching: 2, asking: 1, moving: 2 });
  assert.equal(Math.round(moves[0].seconds), 2);
});

Deno.test("each goal of a conversation keeps its own entries and ending", async () => {
  const question = EVENTS.filter(({ type }) => type === "asking" || type === "answered");
  using recording = await recordingOf([
    ...EVENTS,
    ended("stopped"),
    ...question,
    ended("declined"),
    ...EVENTS.slice(0, -1),
    ended("done"),
  ]);
  const { tasks, answers } = await RecordedRun.read(recording.path);
  assert.deepEqual(tasks.map(({ state, entries }) => [state.status, ...entries.map(({ kind }) => kind)]), [
    ["stopped", "plan", "move", "unfinished"],
    ["done", "plan", "move"],
  ]);
  assert.equal(answers.length, 3);
});

Deno.test("an instruction that is answered does not pass for the ending of the goal before it", async () => {
  using recording = await recordingOf([...EVENTS, ended("done"), ended("answered")]);
  const { state, tasks: [task] } = await RecordedRun.read(recording.path);
  assert.deepEqual([state.goal, state.status, task.state.status], ["", "answered", "done"]);
});

Deno.test("a large search tree is cut to its most visited nodes, and stays a tree", async () => {
  const grown = (visits) => ({
    label: "",
    visits,
    value: 0,
    children: visits < 2 ? [] : [1, 2].map(() => grown(visits / 2)),
  });
  using recording = await recordingOf([EVENTS[1], { type: "planned", plan: { ...PLAN, tree: grown(1024) } }]);
  const [{ tree }] = (await RecordedRun.read(recording.path)).tasks[0].entries;
  assert.deepEqual([tree.length, Math.min(...tree.map(({ visits }) => visits))], [300, 4]);
  assert.ok(tree.slice(1).every(({ depth }, before) => depth <= tree[before].depth + 1));
});

Deno.test("the page shows the table twice a move, the tree, the answers and what went otherwise", async () => {
  using recording = await recordingOf(EVENTS);
  const page = await recording.page(), text = textOf(page);
  assert.equal(page.match(/<svg class="scene"/g).length, 2);
  assert.match(page, /<details>\s*<summary>(?:(?!<\/details>).)* first .*? then .*?<\/details>.* other /s);
  assert.match(text, /affordance Can it go there\? .* no \(0\.40\) 2 /);
  assert.match(text, /Off target \(mm\) 1\. put the red .* on the blue block the object fell red 50 /);
  assert.match(text, /no ending was recorded .* not finished/);
});

Deno.test("the page loads nothing, and labels, names and questions stay text", async () => {
  using recording = await recordingOf(EVENTS);
  const page = await recording.page();
  assert.ok(!page.includes(MARKUP) && page.includes("&lt;img src=x&gt;"));
  assert.doesNotMatch(page, /<(script|link|img|iframe)|href=/);
});

Deno.test("a page is replaced only on request", async () => {
  using recording = await recordingOf(EVENTS);
  Deno.writeTextFileSync(recording.out, "precious");
  await assert.rejects(recording.page(), { name: "InputError", message: /--force/ });
  assert.equal(Deno.readTextFileSync(recording.out), "precious");
  assert.match(await recording.page({ replace: true }), /<!DOCTYPE html>/);
});

Deno.test("a message of the wrong shape is refused by its topic", async () => {
  using recording = await recordingOf(EVENTS, (publish) => publish(CHANNELS.outcome, () => ({ words: 3 })));
  await assert.rejects(recording.page(), { name: "InputError", message: /\/afford\/outcome/ });
});

Deno.test("a recording holds an image for each view that changed, and the page shows it with its names", async () => {
  const photographed = (changes) => ({ type: "photographed", picture: { ...PICTURE, ...changes } });
  const renamed = photographed({ outlines: [{ ...PICTURE.outlines[0], label: "vase" }] });
  const later = photographed({ jpeg: btoa("second") });
  using recording = await recordingOf([photographed(), renamed, ...EVENTS.toSpliced(7, 0, later)]);
  const topics = [];
  await playBack(recording.path, ({ topic }) => topics.push(topic));
  const countOf = ({ topic }) => topics.filter((it) => it === topic).length;
  assert.deepEqual([CHANNELS.image, CHANNELS.annotations].map(countOf), [2, 3]);

  const page = await recording.page();
  assert.deepEqual([...page.matchAll(/base64,([^"]*)/g)].map(([, data]) => atob(data)), ["first", "second"]);
  assert.match(textOf(page), /The camera at the start vase \(red\)/);
  assert.ok(!page.includes(MARKUP));
});
