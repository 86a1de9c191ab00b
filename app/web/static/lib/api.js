/** Talks to the server. */

import { warn } from "./notices.js";
import { forgetToken, storedToken } from "./token.js";

/**
 * @typedef {object} Criterion
 * @property {string} text
 * @property {boolean} covered
 * @property {number} best_relevance
 * @property {number} sources
 * @property {number} [weight] Left out when it is 1.
 * @property {boolean} [by_person] The person said whether it is covered.
 *
 * @typedef {object} Claim One thing that a page says. A cell of the matrix has these fields too.
 * @property {string} claim_id
 * @property {string} source_url
 * @property {?string} [title] Its page's.
 * @property {string} quote As it is stored.
 * @property {string} shown The quote without Markdown's marks.
 * @property {string} [text] The judge's wording.
 * @property {string} [option]
 * @property {string} [criterion]
 * @property {string} [constraint]
 * @property {"for" | "against" | "neutral"} [stance]
 * @property {number} [start]
 * @property {boolean} [by_person]
 *
 * @typedef {object} Goal The reply of resume_goal, and the fields that dashboard_views.py adds.
 * @property {string} goal_slug
 * @property {string} goal_text
 * @property {string} status
 * @property {string} revision
 * @property {string[]} constraints
 * @property {Criterion[]} criteria
 * @property {number} pages_evaluated
 * @property {number} findings_count
 * @property {{name: string, sources: number, is_ruled_out: boolean}[]} options Best first.
 * @property {?string} chat_model The judge, if it is one whose calls may cost money.
 *
 * @typedef {object} Page
 * @property {string} url
 * @property {?string} title
 * @property {"high" | "medium" | "low"} relevance
 * @property {string} reasoning
 * @property {boolean} [by_ocr]
 * @property {{criterion: string, relevance: number}[]} criteria_relevance
 * @property {Claim[]} claims
 */

export class ApiError extends Error {
  /** @param {{code: string, message: string}} fault The server's, or "unreachable". */
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

function unreachable() {
  const message = "The server is not answering. Check that goalgraph serve is running.";
  throw new ApiError({ code: "unreachable", message });
}

/**
 * A GET, or a POST if there is `json` or a `body`. Any failure is an ApiError.
 * @param {string} path
 * @param {{json?: unknown, body?: BodyInit, token?: ?string, signal?: AbortSignal}} [options]
 */
export async function send(path, { json, body, token = storedToken(), signal } = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  if (json !== undefined) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(json);
  }
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(path, { method, headers, body, signal }).catch(unreachable);
  if (response.ok) return response;
  if (response.status === 401 && token && token === storedToken()) {
    forgetToken("The server’s token has changed. Paste the new one.");
  }
  const { error } = await response.json().catch(unreachable);
  throw error ? new ApiError(error) : unreachable();
}

export async function ask(path, options) {
  return (await send(path, options)).json().catch(unreachable);
}

/** Runs an operation, and shows its warnings: one can mean that something was not stored. */
export async function run(operation, input) {
  const reply = await ask("/dashboard/run", { json: { operation, input } });
  for (const warning of reply.warnings ?? []) warn(warning);
  return reply;
}

export const goalPath = (slug) => `/api/goals/${encodeURIComponent(slug)}`;

export const privatePath = (slug) => `/dashboard/goals/${encodeURIComponent(slug)}`;

export const isFinished = (goal) => goal.status === "finished";
