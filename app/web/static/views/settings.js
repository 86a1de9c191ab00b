/** Chooses the judge: the local one, or a chat model. A key goes to the server, and never back. */

import { ask } from "../lib/api.js";
import { action, field, form, select } from "../lib/controls.js";
import { h, isolated, patch } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { setTitle } from "../lib/routes.js";
import { failed, loading, spinner } from "../lib/states.js";
import { newestOnly } from "../lib/timing.js";

const [LOCAL, OTHER] = ["local", "other"];

/** @returns {import("./shell.js").View} */
export function settingsView() {
  const region = h("div.region", {}, loading());
  const show = (now) => region.replaceChildren(inForce(now), h("div.card", {}, chooser(now, show)));
  const load = newestOnly(
    () => ask("/api/model"),
    show,
    (error) => patch(region, failed("Could not load the settings", error, load)),
  );

  function open() {
    setTitle("Model");
    load();
  }

  const lead =
    "The local judge is free and private, and rules only on plain evidence. " +
    "A strong chat model reads more closely, and is sent your goal and each page’s text.";
  const element = h("div.narrow", {}, h("h1", {}, "Model"), h("p.lead", {}, lead), region);
  return { element, open };
}

function inForce({ judge, model, url, overridden_by }) {
  const name = judge === LOCAL ? "the local judge" : model;
  return h(
    "div.in-force",
    {},
    h("p", {}, "In use: ", h("strong", {}, isolated(name)), url && [" at ", isolated(url)]),
    overridden_by.length > 0 &&
      h(
        "p.callout",
        {},
        `The server’s environment goes before this choice: ${overridden_by.join(", ")}.`,
      ),
  );
}

function chooser(now, onSaved) {
  const known = now.servers.filter(({ url }) => url);
  const current = known.find(({ label, url }) => (now.url ? url === now.url : label === now.label));
  const server = select(
    [
      [LOCAL, "The local judge"],
      ...known.map(({ name, label }) => [name, label]),
      [OTHER, "Another address"],
    ],
    now.judge === LOCAL ? LOCAL : (current?.name ?? OTHER),
  );
  const plain = { autocomplete: "off", spellcheck: "false" };
  const address = h("input", {
    type: "url",
    required: true,
    value: current ? null : now.url,
    placeholder: "http://localhost:8000/v1",
  });
  const key = h("input", { type: "password", ...plain });
  const model = h("input", { required: true, list: "models", value: now.model, ...plain });
  const budget = h("input", {
    type: "number",
    min: 1,
    value: now.max_input_tokens || null,
    placeholder: "What suits the server",
  });
  const models = h("datalist", { id: "models" });
  const result = h("div", { role: "status" });
  const addressField = field("Address", address, "Of a server that speaks OpenAI’s API.");

  const candidate = () => ({
    server: server.value === OTHER ? address.value : server.value,
    ...(server.value !== LOCAL && {
      model: model.value || null,
      api_key: key.value || null,
      max_input_tokens: budget.valueAsNumber || null,
    }),
  });

  /** Asks the chosen server something, and says what came of it. */
  const trying = (needed, path, describe) =>
    action(async () => {
      if (!needed.every((input) => input.reportValidity())) return;
      patch(result, h("p.source", {}, spinner(), "Asking the server…"));
      await ask(path, { json: candidate() }).then(
        (reply) => patch(result, h("p.success", { dir: "auto" }, describe(reply))),
        ({ message }) => patch(result, h("p.problem", { dir: "auto" }, message)),
      );
    });

  function offer({ models: names }) {
    models.replaceChildren(...names.map((value) => h("option", { value })));
    model.value ||= names.length === 1 ? names[0] : "";
    model.focus();
    return names.length ? `It has ${names.length}. Pick one under Model.` : "It lists no models.";
  }

  async function save(more) {
    onSaved(await ask("/api/model", { json: { ...candidate(), ...more } }));
    toast("Saved. It judges from the next page on.");
  }

  const button = (label, onclick) => h("button", { type: "button", onclick }, label);
  const forgetter = button(
    "Forget the key",
    action(() => model.reportValidity() && save({ api_key: "" })),
  );
  const chat = h(
    "fieldset.stack",
    {},
    addressField,
    field("API key", key, "Stored for you alone, outside the workspace."),
    field("Model", model),
    models,
    h(
      "div.actions",
      {},
      button("List its models", trying([address], "/api/model/list", offer)),
      button(
        "Test it",
        trying([address, model], "/api/model/test", ({ message }) => message),
      ),
      forgetter,
    ),
    result,
    h("details", {}, h("summary", {}, "Longest request"), field("Input tokens", budget)),
  );

  function suit() {
    const chosen = known.find(({ name }) => name === server.value);
    const hasKey = chosen ? chosen.has_key : now.has_key && address.value === now.url;
    chat.hidden = chat.disabled = server.value === LOCAL;
    addressField.hidden = address.disabled = server.value !== OTHER;
    forgetter.hidden = !hasKey;
    key.required = Boolean(chosen?.needs_key) && !hasKey;
    key.placeholder = hasKey
      ? "Leave empty to keep the stored key"
      : key.required
        ? ""
        : "Optional";
    patch(result);
  }
  address.oninput = suit;
  server.onchange = () => {
    // A key that was typed for one server must not go to another.
    key.value = model.value = budget.value = "";
    models.replaceChildren();
    suit();
  };
  suit();

  return form({ label: "Save", submit: save }, field("Judge", server), chat);
}
