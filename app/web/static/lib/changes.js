/** Follows the server's stream of changes, with fetch: EventSource cannot send the token. */

import { send } from "./api.js";

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 8000;

/**
 * @param {object} listener
 * @param {() => void} listener.onReady Connected. Anything may have changed before now.
 * @param {(slug: ?string) => void} listener.onChange
 * @param {(slug: string) => void} listener.onQueue
 * @param {(slug: string) => void} listener.onResearch
 * @param {() => void} listener.onDown
 * @param {AbortSignal} closing Ends it for good.
 * @returns {() => void} Connects anew, without waiting.
 */
export function followChanges({ onReady, onChange, onQueue, onResearch, onDown }, closing) {
  let connection, timer;
  let wait = FIRST_WAIT_MS;

  async function connect() {
    connection?.abort();
    clearTimeout(timer);
    // A browser allows six connections to a host, so six idle tabs would block a seventh.
    if (document.hidden || closing.aborted) return;
    const { signal } = (connection = new AbortController());
    try {
      for await (const { event, data } of events(await send("/api/changes", { signal }))) {
        wait = FIRST_WAIT_MS;
        if (event === "ready") onReady();
        if (event === "change") onChange(JSON.parse(data).goal_slug);
        if (event === "queue") onQueue(JSON.parse(data).goal_slug);
        if (event === "research") onResearch(JSON.parse(data).goal_slug);
      }
    } catch {
      // A stream that breaks is handled like one that ends.
    }
    if (signal.aborted) return;
    onDown();
    timer = setTimeout(connect, wait);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }

  document.addEventListener("visibilitychange", connect, { signal: closing });
  closing.addEventListener("abort", connect);
  connect();
  return connect;
}

/** The server ends its lines with \n alone, and gives each event one line of data. */
async function* events(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done;) {
    const blocks = (rest + chunk.value).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const fields = block.matchAll(/^(\w+): ?([^\n]*)/gm);
      yield Object.fromEntries(Array.from(fields, ([, name, value]) => [name, value]));
    }
  }
}
