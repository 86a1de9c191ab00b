// Whether every page is judged as it opens, which sites are skipped, and which pages were missed.

const ALL_SITES = { origins: chrome.runtime.getManifest().optional_host_permissions };
const MOST_MISSED = 50;

const wasTurnedOn = async () => (await chrome.storage.local.get({ auto: false })).auto;

/** Access alone is not consent: the browser's own settings can grant it too. */
export const isAutoOn = async () => (await wasTurnedOn()) && chrome.permissions.contains(ALL_SITES);

/** Needs a user's gesture. Gives false if they decline. */
export async function turnAutoOn() {
  const auto = await chrome.permissions.request(ALL_SITES);
  await chrome.storage.local.set({ auto });
  return auto;
}

export async function turnAutoOff() {
  await chrome.storage.local.set({ auto: false });
  await changeMissed(() => []);
  await chrome.permissions.remove(ALL_SITES);
}

export async function turnAutoOffIfRevoked() {
  if ((await wasTurnedOn()) && !(await isAutoOn())) await turnAutoOff();
}

function storedList(area, key) {
  const load = async () => (await area.get({ [key]: [] }))[key];
  // The worker and each window's panel may all write at once.
  const change = (edit) =>
    navigator.locks.request(key, async () => area.set({ [key]: edit(await load()) }));
  return [load, change];
}

export const [loadSkipped, changeSkipped] = storedList(chrome.storage.local, "skipped");
export const [loadMissed, changeMissed] = storedList(chrome.storage.session, "missed");

export const removeMissed = (url) => changeMissed((all) => all.filter((one) => one.url !== url));

export const addMissed = ({ url, title, message }) =>
  changeMissed((all) =>
    [{ url, title, message }, ...all.filter((one) => one.url !== url)].slice(0, MOST_MISSED),
  );
