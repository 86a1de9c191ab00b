/** Hands text to the user: on the clipboard, or as a file. */

import { field } from "./controls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./notices.js";

const DOWNLOAD_MS = 60_000;

export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    toast(confirmation);
  } catch {
    const box = h("input", { readonly: true, value: text });
    openDialog("Copy this", () => field("The browser did not allow copying it for you", box));
    box.focus();
    box.select();
  }
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
