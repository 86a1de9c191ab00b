/** Turns a link, a one-time code or a pasted token into a token that the server has accepted. */

import { send } from "./api.js";
import { decoded } from "./links.js";
import { keepToken, storedToken } from "./token.js";

const IN_A_LINK = /#(token|code)=(.*)$/;
const FITS_A_HEADER = /^[!-~]+$/;
const WRONG_TOKEN = "That is not this server’s token.";

/** @typedef {{token?: string, code?: string}} Credential */

export const pairingLink = () => `${location.origin}/#token=${encodeURIComponent(storedToken())}`;

/** @returns {Credential | null} */
export function credentialInLink(link) {
  const found = IN_A_LINK.exec(link);
  return found && { [found[1]]: decoded(found[2]) };
}

/** Also takes it out of the address bar, and out of this tab's history. */
export function takeCredentialFromAddress() {
  const credential = credentialInLink(location.hash);
  if (credential) history.replaceState(null, "", location.pathname);
  return credential;
}

/** @param {Credential} credential A wrong one throws, and leaves the stored token as it is. */
export async function signIn({ token, code }) {
  if (code !== undefined) {
    const response = await send("/sign-in", { json: { code }, token: null });
    return keepToken((await response.json()).token);
  }
  if (!FITS_A_HEADER.test(token)) throw new Error(WRONG_TOKEN);
  try {
    await send("/api/goals", { token });
  } catch (error) {
    throw error.code === "unauthorized" ? new Error(WRONG_TOKEN) : error;
  }
  keepToken(token);
}
