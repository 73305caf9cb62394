// What this browser remembers from one visit to the next.

const KEY = "p2pcards";
const FORMAT = 1;

function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

const fresh = {
  secret: newSecret(),
  name: "",
  token: "",
  language: navigator.language,
  isSeated: false,
  isWatching: false,
  hasSound: true,
  hasVibration: true,
};

function stored() {
  try {
    const found = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return found.format === FORMAT ? found : {};
  } catch {
    return {};
  }
}

/** @type {typeof fresh} */
export const memory = { ...fresh, ...stored() };

/** @param {Partial<typeof fresh>} changes */
export function remember(changes) {
  const before = JSON.stringify(memory);
  if (JSON.stringify(Object.assign(memory, changes)) === before) return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...memory, format: FORMAT }));
  } catch {
    // With storage switched off, the seat lasts as long as the tab.
  }
}
