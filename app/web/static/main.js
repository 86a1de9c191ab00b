/** Shows the dashboard to whoever has the token, and the sign-in form to anyone else. */

import { clearNotices, warn } from "./lib/notices.js";
import { signIn, takeCredentialFromAddress } from "./lib/sign-in.js";
import { onTokenChange, storedToken } from "./lib/token.js";
import { shell } from "./views/shell.js";
import { signInView } from "./views/sign-in.js";

/** @type {{element: Element, navigate?: () => void, close?: () => void} | undefined} */
let screen;

function show(problem) {
  screen?.close?.();
  clearNotices();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  screen = storedToken() ? shell() : signInView(problem);
  document.getElementById("app").replaceChildren(screen.element);
  screen.navigate?.();
}

async function followAddress() {
  const credential = takeCredentialFromAddress();
  try {
    if (credential) await signIn(credential);
  } catch (error) {
    if (!storedToken()) return show(error.message);
    if (!screen) show();
    warn(`${error.message} You are still signed in as before.`);
  }
  if (screen) screen.navigate?.();
  else show();
}

onTokenChange(show);
addEventListener("hashchange", followAddress);

// A file that misses its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
}

followAddress();
