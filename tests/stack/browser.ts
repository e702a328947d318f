/** The real Chromium, driven by Playwright. */
import { createRequire } from "node:module";
import { join } from "node:path";
import { installOnce, runStep } from "../../system/install.ts";
import { CACHE, debianProgram } from "./programs.ts";

/** Software rendering on a busy machine is slow. */
const TIMEOUT_MS = 240_000;

/** Unpacks npm packages, each alone: they are prebuilt, and need none of their dependencies. */
export function unpack(folder, packages) {
  return installOnce(folder, Object.values(packages).join(" "), async () => {
    for (const [name, specifier] of Object.entries(packages)) {
      const cwd = join(folder, name);
      await Deno.mkdir(cwd, { recursive: true });
      const archive = (await runStep("npm", ["pack", "--silent", specifier], { cwd })).trim();
      await runStep("tar", ["--extract", "--strip-components=1", "--file", archive], { cwd });
      await Deno.remove(join(cwd, archive));
    }
  });
}

export async function startBrowser() {
  await unpack(join(CACHE, "browser"), { playwright: "playwright-core@1.66.1" });
  const { chromium } = createRequire(import.meta.url)(join(CACHE, "browser", "playwright"));
  const browser = await chromium.launch({
    executablePath: await debianProgram("chromium"),
    timeout: TIMEOUT_MS,
    args: ["--enable-unsafe-swiftshader", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  return {
    /** A new tab, with the list that its uncaught errors go to. */
    async open(url, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 860 }, ...options }), errors = [];
      page.setDefaultTimeout(TIMEOUT_MS);
      page.on("pageerror", (error) => errors.push(error.message));
      await page.goto(url);
      return { page, errors, [Symbol.asyncDispose]: () => page.close() };
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
