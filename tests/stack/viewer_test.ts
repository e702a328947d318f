import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { affordCommand, temporaryFolder } from "../fixtures.ts";
import { afford, CACHE, freePort, serve } from "./programs.ts";
import { startStudio } from "./studio.ts";

const RUN = ["run", "--scene", join(import.meta.dirname, "viewer_scene.yaml"), "--model", "none", "--yes"];

/** The least pixels of each colour. Labels, outlines and ghosts alone come to far fewer. */
const EXPECTED = { arm: 8000, red: 250, green: 250, blue: 250, yellow: 250, purple: 500 };

/** Runs in the page. */
async function countColours(png) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  const tests = {
    arm: (r, g, b) => Math.min(r, g, b) > 150 && Math.abs(r - b) < 15,
    red: (r, g, b) => r > 130 && g < r / 2.5 && b < r / 2.5,
    green: (r, g, b) => g > 100 && r < g / 1.7 && b < g / 1.5,
    blue: (r, g, b) => b > 140 && r < b / 2.5 && g < b / 1.6,
    yellow: (r, g, b) => r > 150 && g > r / 1.3 && b < r / 2.5,
    purple: (r, g, b) => b > 120 && r > b / 1.8 && r < b / 1.2 && g < b / 1.9,
    outline: (r, g, b) => b > 200 && g > 180 && r < 140,
  };
  return Object.entries(tests).map(([name, test]) => {
    let count = 0;
    for (let at = 0; at < data.length; at += 4) if (test(data[at], data[at + 1], data[at + 2])) count++;
    return [name, count];
  });
}

/** What the 3D panel does not show. The screenshot is kept, for a person to look at. */
async function missingFrom(page, name) {
  await page.screenshot({ path: join(CACHE, "screenshots", `${name}.png`) });
  const panel = await page.screenshot({ clip: await page.locator("canvas").first().boundingBox() });
  const counts = await page.evaluate(countColours, panel.toString("base64"));
  return counts.filter(([colour, count]) => count < EXPECTED[colour]).map(([colour]) => colour);
}

async function assertShowsArmAndBlocks(page, name) {
  let missing;
  for (let tries = 0; tries < 20 && missing?.length !== 0; tries++) {
    await delay(1000);
    missing = await missingFrom(page, name);
  }
  assert.deepEqual(missing, []);
}

const closeSidebar = (page) => page.getByRole("tab").first().click();

/** Playing is slow without a GPU, so this skips most of it. The time line lies just above the button, and has no name. */
async function playTheEnd(page) {
  const play = page.getByRole("button", { name: "Play", exact: true }), { y } = await play.boundingBox();
  await page.mouse.click(0.98 * page.viewportSize().width, y - 18);
  await play.click();
}

// Playwright leaves pipes and timers of its own behind.
Deno.test("the real viewer", { sanitizeOps: false, sanitizeResources: false }, async (t) => {
  using home = temporaryFolder();
  await using studio = await startStudio();
  const env = { AFFORD_HOME: home.path };

  await t.step("shows arm and blocks from a live run that it joins late, and its button stops the arm", async () => {
    const port = freePort();
    await using tab = await studio.open(`${studio.origin}/?ds=foxglove-websocket&ds.url=ws://127.0.0.1:${port}`);
    const { page, errors } = tab;
    await page.getByText("STOP THE ARM").waitFor();
    await closeSidebar(page);
    assert.deepEqual(await missingFrom(page, "empty"), Object.keys(EXPECTED));

    const flags = ["--speed", "0.05", "--foxglove", String(port), "--allow-origin", studio.origin];
    await using running = await serve(affordCommand([...RUN, ...flags]), /Move 1:/, env);
    await page.getByText("Move 1:").waitFor();
    await page.getByText("simulated afford_arm").first().waitFor();
    await assertShowsArmAndBlocks(page, "live");

    await page.getByText("STOP THE ARM").click();
    await page.getByText("Ended: stopped: Stopped by a viewer").waitFor();
    assert.equal((await running.interrupt()).code, 130);
    assert.deepEqual(errors, []);
  });

  await t.step("shows arm and blocks from a recording", async () => {
    const recording = join(home.path, "run.mcap");
    assert.equal((await afford([...RUN, "--record", recording], env)).code, 0);
    await using tab = await studio.open();
    const { page, errors } = tab;
    await page.locator("input[type=file]").first().setInputFiles(recording);
    await page.getByText("foxglove.SceneUpdate").first().waitFor();
    await page.getByText("off target (mm)").waitFor();
    await closeSidebar(page);
    await playTheEnd(page);
    await page.getByText("Ended: done").waitFor();
    await assertShowsArmAndBlocks(page, "recording");
    assert.deepEqual(errors, []);
  });

  await t.step("shows a depth camera's image with its outlines", async () => {
    const port = freePort(), scene = join(home.path, "blocks.yaml");
    const objects = [{ label: "big red block", at: [0.45, 0.1] }, { label: "big blue block", at: [0.5, -0.1] }];
    Deno.writeTextFileSync(scene, JSON.stringify({ objects, goal: { on: ["red block", "blue block"] } }));
    await using tab = await studio.open(`${studio.origin}/?ds=foxglove-websocket&ds.url=ws://127.0.0.1:${port}`);
    const { page, errors } = tab;
    await page.getByText("STOP THE ARM").waitFor();
    await closeSidebar(page);
    const flags = [
      "--scene",
      scene,
      "--camera",
      "rgbd",
      "--speed",
      "0.2",
      "--foxglove",
      String(port),
      "--allow-origin",
      studio.origin,
    ];
    await using _ = await serve(affordCommand([...RUN, ...flags]), /Move 1:/, env);
    await page.getByText("Move 1:").waitFor();
    const clip = await page.locator(".mosaic-tile", { hasText: "Depth camera" }).last().boundingBox();
    let counts = {};
    for (let tries = 0; tries < 20 && !(counts.red > 20 && counts.outline > 100); tries++) {
      await delay(1000);
      const png = await page.screenshot({ clip });
      counts = Object.fromEntries(await page.evaluate(countColours, png.toString("base64")));
    }
    await page.screenshot({ path: join(CACHE, "screenshots", "camera.png") });
    assert.ok(counts.red > 20 && counts.outline > 100, JSON.stringify(counts));
    assert.deepEqual(errors, []);
  });
});
