// @ts-check
/** The page's link to the service. */

const RETRY_MS = 1000;
/** The service says something every two seconds, so a stream that is silent for this long is dead. */
const SILENCE_MS = 6000;

/** The token comes in the address's fragment, which no server is sent, and is taken out of sight. */
export function takeToken(token = location.hash.slice(1)) {
  if (token) sessionStorage.setItem("token", token);
  history.replaceState(null, "", location.pathname);
}

export const hasToken = () => sessionStorage.getItem("token") !== null;

const authorization = () => ({ Authorization: `Bearer ${sessionStorage.getItem("token")}` });

/**
 * Throws the service's reason for a refusal.
 * @param {string} path
 * @param {object} [body]
 */
export async function post(path, body) {
  // A browser sends a request again by itself if the connection is reset.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { ...authorization(), "Content-Type": "application/json", "Idempotency-Key": key };
  const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body ?? {}) }).catch(() => {
    throw new Error("afford does not answer.");
  });
  if (!response.ok) throw new Error((await response.json()).reason);
}

/**
 * Follows the service's events for as long as the page is in view, and connects again whenever the stream ends.
 * @param {(event: import("../routes.ts").PageEvent) => void} onEvent
 * @param {(link: "open" | "lost" | "refused") => void} onLink
 */
export async function follow(onEvent, onLink) {
  while (true) {
    // A browser gives all its tabs six connections to one server, and the stop must find one free.
    while (document.hidden) {
      await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    }
    const ended = new AbortController(), end = () => ended.abort();
    document.addEventListener("visibilitychange", end, { signal: ended.signal });
    let silence = setTimeout(end, SILENCE_MS);
    try {
      const response = await fetch("page/events", { headers: authorization(), signal: ended.signal });
      if (response.status === 401 || response.status === 403) return onLink("refused");
      if (!response.ok || !response.body) throw new Error(response.statusText);
      onLink("open");
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let rest = "", read; !(read = await reader.read()).done;) {
        clearTimeout(silence);
        silence = setTimeout(end, SILENCE_MS);
        const messages = (rest + read.value).split("\n\n");
        rest = messages.pop() ?? "";
        for (const message of messages) {
          const [, type, data] = /^event: (\w+)\ndata: ([^]*)$/.exec(message) ?? [];
          if (data) onEvent(/** @type {never} */ ({ type, data: JSON.parse(data) }));
        }
      }
    } catch (error) {
      if (!ended.signal.aborted) console.warn(error);
    } finally {
      clearTimeout(silence);
      end();
    }
    onLink("lost");
    if (!document.hidden) await new Promise((wake) => setTimeout(wake, RETRY_MS));
  }
}
