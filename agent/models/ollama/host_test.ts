import assert from "node:assert/strict";
import { InputError } from "../../../intents/errors.ts";
import { isLoopback, ollamaUrl } from "./host.ts";

Deno.test("OLLAMA_HOST is read in every form that Ollama takes", () => {
  const forms = {
    "": "http://127.0.0.1:11434/",
    ":1234": "http://127.0.0.1:1234/",
    "gpu-box": "http://gpu-box:11434/",
    "gpu-box:80": "http://gpu-box/",
    "1.2.3.4:1234": "http://1.2.3.4:1234/",
    "http://gpu-box": "http://gpu-box/",
    "https://gpu-box/ollama": "https://gpu-box/ollama",
    "gpu-box/ollama": "http://gpu-box:11434/ollama",
    "0.0.0.0": "http://127.0.0.1:11434/",
    "::": "http://[::1]:11434/",
    "::1": "http://[::1]:11434/",
    "[::1]": "http://[::1]:11434/",
    "[::1]:1234": "http://[::1]:1234/",
    ' "localhost:1234" ': "http://localhost:1234/",
  };
  for (const [setting, url] of Object.entries(forms)) assert.equal(ollamaUrl(setting).href, url, setting);
});

Deno.test("an OLLAMA_HOST that is no address is refused", () => {
  for (const setting of ["localhost:99999", "localhost:port", "ftp://localhost", "two words"]) {
    assert.throws(() => ollamaUrl(setting), InputError, setting);
  }
});

Deno.test("only this machine's own addresses count as loopback", () => {
  const hosts = ["localhost", "127.0.0.2", "::1", "127.0.0.1.example", "gpu-box"];
  assert.deepEqual(hosts.map((host) => isLoopback(ollamaUrl(host))), [true, true, true, false, false]);
});
