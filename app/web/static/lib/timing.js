/** Keeps answers in order, and bursts of requests in bounds. */

const PATIENCE_MS = 2000;

/**
 * Gives a function that loads and shows, unless a later call's outcome is showing by then.
 * @template T
 * @param {() => Promise<T>} load
 * @param {(value: T) => unknown} show
 * @param {(error: Error) => unknown} fail
 */
export function newestOnly(load, show, fail) {
  let asked = 0;
  let shown = 0;
  return async () => {
    const turn = ++asked;
    const settle = (handle) => (outcome) => {
      if (turn < shown) return;
      shown = turn;
      return handle(outcome);
    };
    await load().then(settle(show), settle(fail));
  };
}

/** Calls that come while `work` runs become one more run. A stuck run does not hold that up. */
export function coalesced(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await Promise.race([work(), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
      }
    } finally {
      isRunning = false;
    }
  };
}
