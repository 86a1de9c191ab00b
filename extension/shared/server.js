// The client of `goalgraph serve`. No other module makes a request.

/** `code` is one of the server's own, or else `unpaired`, `down` or `no_goal`. */
export class ServerError extends Error {
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

const pagesPath = (slug, url) =>
  `/api/goals/${encodeURIComponent(slug)}/pages?${new URLSearchParams({ url })}`;

export class Server {
  #pairing;
  #signal;

  constructor(pairing, signal) {
    if (!pairing) throw new ServerError("unpaired", "The extension was not paired with a server.");
    this.#pairing = pairing;
    this.#signal = signal;
  }

  /** `slug` is undefined if no goal is active. `warnings` name the goals that cannot be read. */
  async activeGoal() {
    const { goals, warnings } = await this.#json("/api/goals");
    return { slug: goals.find((goal) => goal.active)?.goal_slug, warnings };
  }

  goal(slug) {
    return this.#json(`/api/goals/${encodeURIComponent(slug)}`);
  }

  /** Runs an operation, whose messages come in a person's words. */
  run(operation, input) {
    const body = new Blob([JSON.stringify({ operation, input })], { type: "application/json" });
    return this.#json("/dashboard/run", { method: "POST", body });
  }

  async storedPage(slug, url) {
    const { pages } = await this.#json(pagesPath(slug, url));
    return pages[0];
  }

  async judgePage(slug, url, html) {
    if (!html) throw new Error("The page is empty."); // the server would fetch the URL itself
    const body = new Blob([html], { type: "text/html;charset=utf-8" });
    const { results } = await this.#json(pagesPath(slug, url), { method: "POST", body });
    const { reply } = results[0];
    if (reply.error) throw new ServerError(reply.error.code, reply.error.message);
    return reply;
  }

  /** Yields once connected and then after changes. It ends only by throwing. */
  async *changes() {
    const response = await this.#request("/api/changes");
    let unfinished = "";
    try {
      for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
        const lines = (unfinished + text).split("\n");
        unfinished = lines.pop();
        if (lines.some((line) => line.startsWith("data:"))) yield;
      }
    } catch {
      // A stream that breaks means the same as one that ends.
    }
    throw this.#down();
  }

  async #json(path, options) {
    return (await this.#request(path, options)).json();
  }

  async #request(path, options) {
    const { origin, token } = this.#pairing;
    const response = await fetch(origin + path, {
      ...options,
      headers: { Authorization: `Bearer ${token}` },
      credentials: "omit",
      redirect: "error",
      signal: this.#signal,
    }).catch(() => {
      throw this.#down();
    });
    if (response.ok) return response;
    if (response.status === 401) {
      throw new ServerError("unauthorized", "The server refused the token.");
    }
    const { error } = await response.json().catch(() => ({}));
    throw new ServerError(
      error?.code,
      error?.message ?? `The server gave HTTP ${response.status}.`,
    );
  }

  #down() {
    return new ServerError("down", `goalgraph did not answer at ${this.#pairing.origin}.`);
  }
}
