/** Keeps the token. Tabs share it, so they sign in and out together. */

const KEY = "goalgraph.token";

const storage = allowedStorage();
let token = storage?.getItem(KEY) ?? null;
let listener = () => {};

export const storedToken = () => token;

/** @param {(problem?: string) => void} callback */
export function onTokenChange(callback) {
  listener = callback;
}

export function keepToken(given) {
  storage?.setItem(KEY, given);
  change(given);
}

/** @param {string} [problem] Why, unless the user asked for it. */
export function forgetToken(problem) {
  storage?.removeItem(KEY);
  change(null, problem);
}

function change(next, problem) {
  if (next === token) return;
  token = next;
  listener(problem);
}

/** Where site data is blocked, the token lasts until the page is closed. */
function allowedStorage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

addEventListener("storage", () => change(storage.getItem(KEY)));
