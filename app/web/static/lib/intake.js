/** The server's queue of pages to read, and the files that are still on their way to it. */

import { ask, goalPath } from "./api.js";
import { pageName } from "./links.js";
import { announce, warn } from "./notices.js";
import { coalesced } from "./timing.js";

const MAX_FILE_MB = 50;

/**
 * @typedef {object} Item One page.
 * @property {string} batch Empty until the server has it.
 * @property {number} number
 * @property {string} source
 * @property {string} title
 * @property {"sending" | "waiting" | "reading" | "done"} state
 * @property {?object} reply
 * @property {boolean} [again] It was read to replace a stored page.
 */

export const keyOf = ({ batch, number }) => `${batch}.${number}`;

/** Sends a "change" event whenever an item moves on. */
export class Intake extends EventTarget {
  /** @type {Map<string, {items: ?Item[], load: () => unknown}>} By slug. */
  #queues = new Map();
  /** @type {(Item & {slug: string, payload: File | string[]})[]} Being sent, or refused. */
  #unsent = [];
  #count = 0;
  #sending = Promise.resolve();

  /** Only what has not reached the server would be lost with the tab. */
  get isBusy() {
    return this.#unsent.some(({ state }) => state === "sending");
  }

  /** @returns {Item[]} In the order added. */
  of(slug) {
    if (!this.#queues.has(slug)) {
      this.#queues.set(slug, { items: null, load: coalesced(() => this.#load(slug)) });
      this.refresh(slug);
    }
    const unsent = this.#unsent.filter((item) => item.slug === slug);
    return [...(this.#queues.get(slug).items ?? []), ...unsent];
  }

  /** Without a slug, every goal that has been shown. */
  async refresh(slug) {
    const queues = slug ? [this.#queues.get(slug)] : [...this.#queues.values()];
    await Promise.all(queues.map((queue) => queue?.load()));
  }

  /** @param {string[] | File[]} sources Addresses make one batch, and each file another. */
  add(slug, sources) {
    if (!sources.length) return;
    for (const payload of sources[0] instanceof File ? sources : [sources]) {
      const source = payload.name ?? payload.join(", ");
      const number = ++this.#count;
      const item = { slug, payload, batch: "", number, source, title: source, state: "sending" };
      this.#unsent.push(item);
      // One at a time, so they are stored in the order given.
      this.#sending = this.#sending.then(() => this.#send(item));
    }
    this.#changed();
  }

  /** Without a batch, all that waits. */
  cancel(slug, batch) {
    if (!batch) this.#forget((item) => item.slug === slug && item.state === "sending");
    return this.#order(slug, "cancel", batch ? { batch } : {});
  }

  clear(slug) {
    this.#forget((item) => item.slug === slug && item.state === "done");
    return this.#order(slug, "clear");
  }

  retry(slug, item) {
    const { batch, number, payload } = item;
    if (batch) return this.#order(slug, "retry", { batch, number });
    this.#forget((other) => other === item);
    return this.add(slug, payload instanceof File ? [payload] : payload);
  }

  async #send(item) {
    if (!this.#unsent.includes(item)) return;
    const { slug, payload } = item;
    const isFile = payload instanceof File;
    const query = new URLSearchParams(isFile ? { name: payload.name } : {});
    try {
      const body = isFile ? await contentOf(payload) : payload.join("\n");
      await ask(`${goalPath(slug)}/queue?${query}`, { body });
      this.#forget((other) => other === item);
      await this.refresh(slug);
    } catch ({ message }) {
      Object.assign(item, { state: "done", reply: { error: { message } } });
      tell(item);
    }
    this.#changed();
  }

  async #order(slug, verb, fields = {}) {
    const address = `${goalPath(slug)}/queue/${verb}?${new URLSearchParams(fields)}`;
    await ask(address, { body: "" }).catch(({ message }) => warn(message));
    await this.refresh(slug);
  }

  async #load(slug) {
    // The shell says when the server is down, and asks again once it is back.
    const answer = await ask(`${goalPath(slug)}/queue`).catch(() => null);
    if (!answer) return;
    const queue = this.#queues.get(slug);
    const told = new Set((queue.items ?? answer.items).filter(isDone).map(keyOf));
    queue.items = answer.items;
    queue.items.filter((item) => isDone(item) && !told.has(keyOf(item))).forEach(tell);
    this.#changed();
  }

  #forget(isUnwanted) {
    this.#unsent = this.#unsent.filter((item) => !isUnwanted(item));
  }

  #changed() {
    this.dispatchEvent(new Event("change"));
  }
}

const isDone = ({ state }) => state === "done";

function tell({ source, title, reply }) {
  announce(`${title || source}: ${outcome(reply).label}`);
  for (const warning of reply.warnings ?? []) {
    warn(warning.startsWith(source) ? warning : `${source}: ${warning}`);
  }
}

/** Either fault would break off the upload, which looks like a server that is down. */
export async function contentOf(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new Error(`The file is over ${MAX_FILE_MB} MB.`);
  return file.arrayBuffer().catch(() => {
    throw new Error("This cannot be read. If it is a folder, drop the files that are in it.");
  });
}

const OBSTACLES = {
  login_or_blocked: "Behind a wall",
  needs_javascript: "Needs JavaScript",
  no_text: "No text",
  scanned_pdf: "Scanned PDF",
};

/** @returns {{tone: string, label: string, detail: string}} */
export function outcome(reply, wasReadAgain = false) {
  if (reply.error) return { tone: "bad", label: "Failed", detail: reply.error.message };
  if (reply.reason === "duplicate") {
    const same = wasReadAgain ? "The page has not changed." : "The goal has this page already.";
    const detail = reply.copy_of ? `Its text is that of ${pageName({ url: reply.copy_of })}.` : same;
    return { tone: "plain", label: "Duplicate", detail };
  }
  if (reply.reason === "cancelled") return { tone: "plain", label: "Cancelled", detail: "" };
  if (reply.skipped) {
    return { tone: "caution", label: OBSTACLES[reply.reason] ?? "Skipped", detail: reply.message };
  }
  const tone = reply.relevance === "low" ? "plain" : "good";
  return { tone, label: `Judged ${reply.relevance}`, detail: reply.reasoning };
}
