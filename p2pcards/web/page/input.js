// Reports touches, clicks and keys. What each one does is for the laptop's client to say.

/**
 * @typedef {object} Player
 * @property {() => boolean} isSeated
 * @property {(id: string, target: string, atMs: number) => void} touch
 * @property {(key: string, atMs: number) => void} press
 * @property {() => void} answer With the text in the prompt's box.
 * @property {(name: string) => void} flick One of this device's own switches.
 */

/** A browser's names for keys, and the client's. Any other named key is the browser's own. */
const KEY_NAMES = new Map([
  ["Enter", "enter"],
  ["Escape", "esc"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ArrowUp", "up"],
  ["ArrowDown", "down"],
  ["PageUp", "page up"],
  ["PageDown", "page down"],
  ["Home", "home"],
  ["End", "end"],
]);
const SCROLLING = new Set([" ", "up", "down", "page up", "page down", "home", "end"]);
/** An event's own time is not believed if it is further back than this, or in the future. */
const OLDEST_EVENT_MS = 2000;

/**
 * @param {HTMLElement} table
 * @param {Player} player
 */
export function listenForInput(table, player) {
  let hasLanded = false;
  /** @type {(control: HTMLElement, event: Event) => void} */
  const touch = ({ dataset }, event) => {
    if (dataset.action === "answer") player.answer();
    else if (dataset.action) player.touch(dataset.action, dataset.target ?? "", timeOf(event));
    else if (dataset.switch) player.flick(dataset.switch);
  };
  // A raced move counts when the finger lands. Any other waits, since the finger may be scrolling.
  table.addEventListener("pointerdown", (event) => {
    const control = controlAt(event);
    hasLanded = !!control?.dataset.instant && event.button === 0;
    if (control && hasLanded) touch(control, event);
  });
  table.addEventListener("click", (event) => {
    const control = controlAt(event);
    // A finger presses once, even if it lifts from a button that has come since it landed.
    if (control && !(hasLanded && event.detail)) touch(control, event);
    if (event.detail) control?.blur(); // so that Enter and Space keep their meaning
  });
  table.addEventListener("contextmenu", (event) => controlAt(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (!player.isSeated() || isShortcut || event.isComposing) return;
    if (reportKey(event, player)) event.preventDefault();
  });
}

/** @param {Event} event */
function controlAt({ target }) {
  const control = target instanceof Element && target.closest("button, .box, .overlay");
  return control instanceof HTMLElement ? control : null;
}

/**
 * Say when an event happened. iOS is reported to give 0, or a time on another clock, for keys.
 * @param {Event} event
 */
function timeOf({ timeStamp }) {
  const now = performance.now();
  return timeStamp > 0 && timeStamp <= now && now - timeStamp < OLDEST_EVENT_MS ? timeStamp : now;
}

/**
 * Report a key, unless it is for the control that has the focus. Return whether it was reported.
 * @param {KeyboardEvent} event
 * @param {Player} player
 */
function reportKey(event, player) {
  const key = [...event.key].length === 1 ? event.key.normalize("NFKC") : KEY_NAMES.get(event.key);
  const isConfirming = key === "enter" || key === " ";
  if (!key || (isConfirming && event.target instanceof HTMLButtonElement)) return false;
  if (event.target instanceof HTMLInputElement && key !== "esc") {
    if (key === "enter") player.answer();
    return key === "enter";
  }
  if (SCROLLING.has(key) && document.querySelector(".box [data-scrolls]")) return false;
  if (key === "m") player.flick("sound");
  else if (!(event.repeat && isConfirming)) player.press(key, timeOf(event));
  return true;
}
