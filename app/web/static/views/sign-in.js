/** Asks for the token. */

import { field, form } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { setTitle } from "../lib/routes.js";
import { credentialInLink, signIn } from "../lib/sign-in.js";

/** @param {string} [problem] What went wrong with the last token. */
export function signInView(problem) {
  const input = h("input", { type: "password", required: true, autocomplete: "off" });

  function submit() {
    const pasted = input.value.trim();
    return signIn(credentialInLink(pasted) ?? { token: pasted });
  }

  const hint = [h("code", {}, "goalgraph serve"), " prints the link, and where the token is kept."];
  const element = h(
    "main.sign-in",
    {},
    h("p.brand", {}, h("img", { src: "/static/icon.svg", alt: "" }), "goalgraph"),
    h(
      "div.card",
      {},
      h("h1", {}, "Sign in"),
      h("p.lead", {}, "This server holds what you have read, so it asks for its token."),
      form({ label: "Sign in", submit, problem }, field("Token or link", input, hint)),
    ),
  );

  function navigate() {
    setTitle("Sign in");
    input.focus();
  }

  return { element, navigate };
}
