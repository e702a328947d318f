import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fakeOllama, said } from "../../agent/models/ollama/test_ollama.ts";
import { isArmGoal, isCancel, slowed } from "../bridge/wire.ts";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { BLOCKS, eventually, OPERATOR, PROGRAM, served } from "../service/rig.ts";
import { startBrowser } from "./browser.ts";
import { ROOT, run, serve } from "./programs.ts";

const TABLET = { viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true };

async function give(page, text) {
  await page.getByLabel("What should the arm do?").fill(text);
  await page.keyboard.press("Enter");
}

const button = (page, name) => page.getByRole("button", { name, disabled: false });
const shows = (page, where, text) => page.locator(where, { hasText: text }).waitFor();

async function pressByKeyboard(page, name) {
  await button(page, name).waitFor();
  for (let tabs = 0; await button(page, name).and(page.locator(":focus")).count() === 0; tabs++) {
    assert.ok(tabs < 30, `Tab does not reach ${name}`);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
}

/** Waits until the page's arm has been drawn in three places. */
async function seeMotion(page) {
  const drawn = new Set();
  await eventually(async () => drawn.add(await page.locator("#table .arm").innerHTML()).size >= 3);
}

Deno.test("the Python example builds a tower over HTTP", async () => {
  await using rig = await served({ flags: ["--yes"] });
  const command = ["python3", join(ROOT, "examples/tower_over_http.py"), rig.url, "red", "green", "blue"];
  const env = { AFFORD_TOKEN: PROGRAM, no_proxy: "127.0.0.1" };
  const refused = await run(command, { ...env, AFFORD_TOKEN: "wrong" });
  assert.deepEqual([refused.code, rig.goalsSent()], [1, 0]);
  assert.match(refused.stderr, /^Send the token/);

  const { code, stdout, stderr } = await run(command, env);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /^put the green block on the red block\nput the blue block on the green block\ndone/);
  assert.deepEqual([rig.supportsOf("green"), rig.supportsOf("blue")], [["red"], ["green"]]);
});

Deno.test("on a tablet, Chromium gives a task, approves it, and stops another in mid-motion", async () => {
  await using rig = await served({ armSpeed: 0.5 });
  await using browser = await startBrowser();
  await using tab = await browser.open(`${rig.url}/#${OPERATOR}`, TABLET);
  const { page, errors } = tab;
  await shows(page, "#objects", "red block");
  assert.equal(page.url(), `${rig.url}/`);

  await give(page, "stack: [red, blue]");
  await shows(page, "#task .steps", "put the blue block on the red block");
  await shows(page, "#question", rig.wire.url);
  assert.equal(rig.goalsSent(), 0);
  await button(page, "Approve").tap();
  await shows(page, "#past", "Done");
  assert.deepEqual(rig.supportsOf("blue"), ["red"]);

  // The next motion is drawn out, so that the stop finds it under way on any machine.
  const cancels = rig.wire.sent.filter(isCancel).length;
  rig.wire.divert(isArmGoal, (frame, socket) => socket.toBridge(slowed(frame, 30)));
  await give(page, "stack: [red, blue, green]");
  await button(page, "Approve").tap();
  await seeMotion(page);
  await button(page, "Stop").tap();
  await shows(page, "#banner", "Stopped by the operator. The arm is at rest.");
  await shows(page, "#task", "Cut short");
  assert.ok(rig.wire.sent.filter(isCancel).length > cancels);
  assert.deepEqual([rig.supportsOf("green"), rig.sim.held], [[], undefined]);

  const { overflow, smallest } = await page.evaluate(() => ({
    overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
    smallest: Math.min(...[...document.querySelectorAll("button")].map((it) => it.offsetHeight || Infinity)),
  }));
  assert.ok(overflow === 0 && smallest >= 44, JSON.stringify({ overflow, smallest }));
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual([errors, loaded.filter((url) => !url.startsWith(rig.url))], [[], []]);
});

Deno.test("the keyboard alone works the page, where labels and instructions stay text", async () => {
  const label = "</text><b id=made>red</b> block",
    instruction = 'Put the blue block on the green block <img id="made">';
  await using model = fakeOllama({
    generate: () => ({ ...said(""), response: JSON.stringify([{ move: "blue block", on: "green block" }]) }),
    chat({ messages }) {
      // The markup shares words with the red block's label, so the model is asked whether that is to move.
      const token = messages.at(-1).content.includes("want you to move the") ? "no" : "yes";
      return { ...said(token), logprobs: [{ top_logprobs: [{ token, logprob: 0 }] }] };
    },
  });
  const objects = BLOCKS.with(0, { id: "red", label, shape: "block" });
  await using rig = await served({ objects, model: "tiny", env: { OLLAMA_HOST: model.host } });
  await using browser = await startBrowser();
  await using tab = await browser.open(rig.url);
  const { page, errors } = tab;
  await page.getByLabel("The operator's token").fill(OPERATOR);
  await page.keyboard.press("Enter");
  await shows(page, "#table", "<b id=made>");
  await shows(page, "#objects", label);

  await give(page, instruction);
  await shows(page, "#task h2", instruction);
  await pressByKeyboard(page, "Decline");
  await shows(page, "#past", "Declined");
  await page.getByLabel("How it is said").press("ArrowDown");
  await give(page, "stack: [red, blue]");
  await shows(page, "#task .steps", label);
  assert.equal(rig.goalsSent(), 0);
  await pressByKeyboard(page, "Approve");
  await shows(page, "#past", "Done");
  await give(page, 'stack: [red, "<i id=made>"]');
  await shows(page, "#task .verdict", "<i id=made>");
  assert.equal(await page.locator("#made").count(), 0);

  await page.keyboard.press("Escape");
  await rig.becomes("stopped");
  await pressByKeyboard(page, "Lift the stop");
  await rig.becomes("ready");
  await rig.kill();
  await shows(page, "#state", "Not connected");
  assert.deepEqual(errors, []);
});

Deno.test("the page says that a token is wrong, and a stop that is pressed while the link is down gets through later", async () => {
  await using rig = await served();
  await using browser = await startBrowser();
  await using tab = await browser.open(`${rig.url}/#wrong`);
  const { page } = tab;
  await page.route("**/stop", (route) => route.abort());
  await shows(page, "#state", "token was refused");
  await page.getByLabel("The operator's token").fill(OPERATOR);
  await page.keyboard.press("Enter");
  await shows(page, "#objects", "red block");

  await page.keyboard.press("Escape");
  await shows(page, "#error", "use the emergency stop");
  await page.unroute("**/stop");
  await shows(page, "#banner", "Stopped by the operator. The arm is at rest.");
  await page.locator("#error").waitFor({ state: "hidden" });
});

Deno.test("the page asks which object a rule protects, with the camera's picture, and the answer holds", async () => {
  using home = temporaryFolder();
  const [scene, intents] = ["scene.yaml", "intents.yaml"].map((name) => join(home.path, name));
  writeFileSync(scene, JSON.stringify({ objects: BLOCKS }));
  writeFileSync(intents, "rules: { never_move: [vase] }");
  const flags = ["--scene", scene, "--intents", intents, "--camera", "rgbd", "--model", "none", "--port", "0"];
  await using service = await serve(affordCommand(["serve", ...flags]), /page: (\S+)\n/, {
    AFFORD_HOME: home.path,
    NO_COLOR: "1",
  });
  await using browser = await startBrowser();
  await using tab = await browser.open(service.match[1], TABLET);
  const { page } = tab;
  await shows(page, "#objects", "blue block");
  await give(page, "stack: [red_block, blue_block]");
  await shows(page, "#question", 'Which is "vase"?');
  await page.locator("#picture .camera").waitFor();
  await page.getByRole("checkbox", { name: "blue block" }).check();
  await button(page, "Just those that are ticked").tap();
  assert.match(await page.locator("#task .verdict").innerText(), /must never be moved/);
});

Deno.test("the address that the demo prints shows the arm moving", async () => {
  using home = temporaryFolder();
  await using browser = await startBrowser();
  const command = affordCommand(["demo", "--model", "none", "--speed", "0.2", "--foxglove", "off"]);
  await using demo = await serve(command, /Watch it at (\S+)\n/, { AFFORD_HOME: home.path, NO_COLOR: "1" });
  await using tab = await browser.open(demo.match[1]);
  await shows(tab.page, "#task .moving", "put the");
  await seeMotion(tab.page);
  await tab.page.keyboard.press("Escape");
  await shows(tab.page, "#banner", "The arm is at rest.");
  assert.equal((await demo.interrupt()).code, 130);
});
