// What this browser remembers from one visit to the next.

import { hexOf } from "./connection/encryption.js";

const KEY = "p2pcards";
const FORMAT = 1;

const fresh = {
  secret: hexOf(crypto.getRandomValues(new Uint8Array(16))),
  name: "",
  token: "",
  language: navigator.language,
  isSeated: false,
  isWatching: false,
  hasSound: true,
  hasVibration: true,
};

function stored() {
  let found = history.state?.memory;
  try {
    found = JSON.parse(localStorage.getItem(KEY) ?? "null") ?? found;
  } catch {
    // Site data is blocked, or is not ours.
  }
  return found?.format === FORMAT ? found : {};
}

/** @type {typeof fresh} */
export const memory = { ...fresh, ...stored() };

/** Whether a new tab would find the seat too. */
export const isShared = save();

/** @param {Partial<typeof fresh>} changes */
export function remember(changes) {
  const before = JSON.stringify(memory);
  if (JSON.stringify(Object.assign(memory, changes)) !== before) save();
}

/** Save in the site's data. If that is blocked, use the tab's history, which outlives a reload. */
function save() {
  const saved = { ...memory, format: FORMAT };
  try {
    localStorage.setItem(KEY, JSON.stringify(saved));
    return true;
  } catch {
    history.replaceState({ ...history.state, memory: saved }, "");
    return false;
  }
}
