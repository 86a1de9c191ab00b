/** The queue of pages to read. One goes at a time, so they are stored in the order given. */

import { ask, goalPath } from "./api.js";
import { announce, warn } from "./notices.js";

const MAX_FILE_MB = 50;

/**
 * @typedef {object} Item
 * @property {number} id
 * @property {string} slug
 * @property {string | File} source
 * @property {string} name
 * @property {"waiting" | "reading" | "done"} state
 * @property {{source: string, title: string, reply: object}[]} results A list of URLs has many.
 */

/** Sends a "change" event whenever an item moves on. */
export class Intake extends EventTarget {
  /** @type {Item[]} */
  #items = [];
  #count = 0;

  get isBusy() {
    return this.#items.some((item) => item.state !== "done");
  }

  of(slug) {
    return this.#items.filter((item) => item.slug === slug);
  }

  /** @param {(string | File)[]} sources */
  add(slug, sources) {
    for (const source of sources) {
      const name = source.name ?? source;
      this.#items.push({ id: ++this.#count, slug, source, name, state: "waiting", results: [] });
    }
    this.#advance();
  }

  retry(item) {
    Object.assign(item, { state: "waiting", results: [] });
    this.#advance();
  }

  /** @param {(item: Item) => boolean} isUnwanted One that is being read cannot be called back. */
  drop(isUnwanted) {
    this.#items = this.#items.filter((item) => item.state === "reading" || !isUnwanted(item));
    this.#advance();
  }

  async #advance() {
    const isReading = this.#items.some(({ state }) => state === "reading");
    const item = !isReading && this.#items.find(({ state }) => state === "waiting");
    if (item) item.state = "reading";
    this.dispatchEvent(new Event("change"));
    if (!item) return;
    item.results = await read(item).catch(({ message }) => [
      { source: item.name, title: item.name, reply: { error: { message } } },
    ]);
    item.state = "done";
    for (const { source, title, reply } of item.results) {
      announce(`${title || source}: ${outcome(reply).label}`);
      for (const warning of reply.warnings ?? []) {
        warn(warning.startsWith(source) ? warning : `${source}: ${warning}`);
      }
    }
    this.#advance();
  }
}

async function read({ slug, source, name }) {
  const isFile = source instanceof File;
  const query = new URLSearchParams(isFile ? { name } : { url: source });
  const body = isFile ? await contentOf(source) : "";
  return (await ask(`${goalPath(slug)}/pages?${query}`, { body })).results;
}

/** Either fault would break off the upload, which looks like a server that is down. */
async function contentOf(file) {
  if (file.size > MAX_FILE_MB * 1e6) throw new Error(`The file is over ${MAX_FILE_MB} MB.`);
  return file.arrayBuffer().catch(() => {
    throw new Error("This cannot be read. If it is a folder, drop the files that are in it.");
  });
}

const OBSTACLES = {
  login_or_blocked: "Behind a wall",
  needs_javascript: "Needs JavaScript",
  scanned_pdf: "Scanned PDF",
};

/** @returns {{tone: string, label: string, detail: string}} */
export function outcome(reply) {
  if (reply.error) return { tone: "bad", label: "Failed", detail: reply.error.message };
  if (reply.reason === "duplicate") {
    return { tone: "plain", label: "Duplicate", detail: "The goal has this page already." };
  }
  if (reply.skipped) {
    return { tone: "caution", label: OBSTACLES[reply.reason] ?? "Skipped", detail: reply.message };
  }
  const tone = reply.relevance === "low" ? "plain" : "good";
  return { tone, label: `Judged ${reply.relevance}`, detail: reply.reasoning };
}
