// The server's address and token.

import { isLoopback } from "./addresses.js";

/** Throws an error that tells the user what is wrong with the link. */
export function parsePairing(link) {
  const url = URL.parse(link.trim());
  if (!url?.host) {
    throw new Error("That is not a link. Paste all of it, from http:// to the end of the token.");
  }
  if (!isLoopback(url)) {
    throw new Error(
      "Only a server on this computer will do: http://127.0.0.1 or http://localhost.",
    );
  }
  const token = new URLSearchParams(url.hash.slice(1).replaceAll("+", "%2B")).get("token");
  if (!/^[!-~]+$/.test(token ?? "")) {
    throw new Error("That link has no token. It should end in #token= and the token.");
  }
  return { origin: url.origin, token };
}

export async function loadPairing() {
  const { pairing } = await chrome.storage.local.get("pairing");
  return pairing;
}

/** By default, scripts injected into web pages may read this storage. Firefox has no such switch. */
export const hideFromPages = () =>
  chrome.storage.local.setAccessLevel?.({ accessLevel: "TRUSTED_CONTEXTS" });

export async function savePairing(pairing) {
  await hideFromPages();
  await chrome.storage.local.set({ pairing });
}

export const forgetPairing = () => chrome.storage.local.remove("pairing");
