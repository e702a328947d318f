/** The real Foxglove Studio, in Chromium, with the project's layout. */
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { startBrowser, unpack } from "./browser.ts";
import { CACHE, ROOT } from "./programs.ts";

const PACKAGES = {
  studio: "@foxglove/studio-base@1.48.0",
  react: "react@17.0.2",
  "react-dom": "react-dom@17.0.2",
};

const FOLDER = join(CACHE, "studio");

/** Runs in the page, where the studio's exports are globals. */
async function mount(data) {
  const { App, FoxgloveWebSocketDataSourceFactory, McapLocalDataSourceFactory, React, ReactDOM } = globalThis;
  const layout = { id: "afford", name: "afford", permission: "CREATOR_WRITE", baseline: { data } };
  const settings = { colorScheme: "dark", timezone: "UTC" };
  const onboarding = { settingsTooltipShownForPanelTypes: ["3D", "ImageViewPanel", "Plot", "Publish", "RosOut"] };
  const ignore = () => Promise.resolve();
  localStorage.setItem("studio.profile-data", JSON.stringify({ currentLayoutId: layout.id, onboarding }));
  await globalThis.initI18n();
  const app = React.createElement(App, {
    deepLinks: [location.href],
    dataSources: [new FoxgloveWebSocketDataSourceFactory(), new McapLocalDataSourceFactory()],
    extensionLoaders: [],
    enableGlobalCss: true,
    appConfiguration: { get: (key) => settings[key], set: ignore, addChangeListener() {}, removeChangeListener() {} },
    layoutStorage: {
      list: () => Promise.resolve([layout]),
      get: () => Promise.resolve(layout),
      put: (_, changed) => Promise.resolve(changed),
      delete: ignore,
      importLayouts: ignore,
    },
  });
  ReactDOM.render(app, document.querySelector("main"));
}

const hostPage = (layout) =>
  `<!DOCTYPE html><meta charset="utf-8"><body style="margin: 0"><main style="height: 100vh"></main>
  <script src="/react/umd/react.production.min.js"></script>
  <script src="/react-dom/umd/react-dom.production.min.js"></script>
  <script>Object.assign(globalThis, { "react": React, "react-dom": ReactDOM })</script>
  <script src="/studio/assets/index.js"></script>
  <script>(${mount})(${layout})</script>`;

async function answer({ url }) {
  const { pathname } = new URL(url);
  if (pathname === "/") {
    const layout = await readFile(join(ROOT, "docs", "foxglove_layout.json"), "utf8");
    return new Response(hostPage(layout), { headers: { "content-type": "text/html" } });
  }
  const headers = { "content-type": pathname.endsWith(".wasm") ? "application/wasm" : "text/javascript" };
  return await readFile(join(FOLDER, pathname))
    .then((bytes) => new Response(bytes, { headers }), () => new Response(null, { status: 404 }));
}

export async function startStudio() {
  await unpack(FOLDER, PACKAGES);
  const browser = await startBrowser();
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, answer);
  const origin = `http://127.0.0.1:${server.addr.port}`;
  return {
    origin,
    open: (url = origin, options = {}) => browser.open(url, options),
    async [Symbol.asyncDispose]() {
      await browser[Symbol.asyncDispose]();
      await server.shutdown();
    },
  };
}
