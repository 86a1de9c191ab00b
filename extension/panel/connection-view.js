// Shows how things stand with the server, and pairs with it.

import { turnAutoOff } from "../shared/auto-mode.js";
import { forgetPairing, parsePairing, savePairing } from "../shared/pairing.js";
import { Server } from "../shared/server.js";
import { byId, draw, element } from "./dom.js";

const DEFAULT_PORT = "4625";
const PAIRING_WAIT_MS = 10_000;
const REMEDIES = {
  down: "Start it with “goalgraph serve”, then pair again.",
  unauthorized: "Copy the whole link afresh.",
};

export function showConnection({ status, origin, problems }) {
  for (const part of document.querySelectorAll("[data-status]")) {
    part.hidden = part.dataset.status !== status;
  }
  draw(byId("problems"), problems, () => problems.map((text) => element("li", {}, text)));

  const wasHidden = byId("pairing").hidden;
  byId("pairing").hidden = !["unpaired", "unauthorized"].includes(status);
  if (wasHidden && !byId("pairing").hidden) byId("link").focus();

  byId("paired").hidden = !origin;
  if (!origin) return;
  for (const link of document.querySelectorAll(".dashboard")) link.href = `${origin}/`;
  const { host, port } = new URL(origin);
  const option = port === DEFAULT_PORT ? "" : ` --port ${port || 80}`;
  draw(byId("down-address"), host, () => [host]);
  draw(byId("serve-command"), option, () => [`goalgraph serve${option}`]);
}

async function pair(link) {
  byId("pairing-error").textContent = "";
  try {
    const pairing = parsePairing(link);
    await new Server(pairing, AbortSignal.timeout(PAIRING_WAIT_MS)).activeGoal();
    await savePairing(pairing);
    byId("pairing").reset();
  } catch ({ code, message }) {
    byId("pairing-error").textContent = `${message} ${REMEDIES[code] ?? ""}`;
    byId("link").select();
  }
}

byId("pairing").addEventListener("submit", (event) => {
  event.preventDefault();
  pair(byId("link").value);
});

byId("link").addEventListener("input", ({ inputType, target }) => {
  if (inputType === "insertFromPaste") pair(target.value);
});

byId("unpair").addEventListener("click", async () => {
  await turnAutoOff();
  await forgetPairing();
});
