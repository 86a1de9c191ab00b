// Follows the server's active goal, and keeps trying while it cannot.

import { loadPairing } from "../shared/pairing.js";
import { Server } from "../shared/server.js";

const RETRY_MS = 1_500;
const SILENCE_MS = 3_000;
const EXPLAINED = ["unpaired", "unauthorized", "down"];

let following;

/** Calls `show` with each new `{status, origin, goal, problems}`. It ends any earlier following. */
export async function follow(show) {
  following?.abort();
  const { signal } = (following = new AbortController());
  const pairing = await loadPairing();
  const tell = (state) =>
    signal.aborted || show({ origin: pairing?.origin, problems: [], ...state });

  while (!signal.aborted) {
    // A server that is suspended still accepts connections. It is heard if it wakes.
    const silence = setTimeout(() => tell({ status: "down" }), SILENCE_MS);
    try {
      const server = new Server(pairing, signal);
      for await (const _ of server.changes()) {
        clearTimeout(silence);
        const { slug, warnings } = await server.activeGoal();
        if (slug) tell({ status: "ready", goal: await server.goal(slug) });
        else tell({ status: "no_goal", problems: warnings });
      }
    } catch ({ code, message }) {
      clearTimeout(silence);
      tell(EXPLAINED.includes(code) ? { status: code } : { status: "error", problems: [message] });
      if (!pairing) return;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
