// Turns touches, clicks and keys into the scene's actions and the page's commands.

import { findAction } from "./buttons.js";

/** @import { Scene } from "./types.js" */

/**
 * @typedef {object} Player
 * @property {() => Scene | null} scene The one that is showing.
 * @property {(id: string, target: string, atMs: number) => void} act
 * @property {(name: string, target: string) => void} command
 */

/** As in the terminal. Each key takes the first of its actions that is on offer. */
/** @type {Record<string, string[]>} */
const ACTIONS = {
  Enter: ["move", "ready"],
  " ": ["tap", "suits", "raise", "lower"],
  ArrowLeft: ["previous", "step_back"],
  ArrowRight: ["next", "step_on"],
  ArrowUp: ["more", "raise"],
  ArrowDown: ["fewer", "lower"],
  Escape: ["dismiss", "close_result", "end_pastime"],
  x: ["take_pile"],
  r: ["ready", "unready"],
  b: ["add_bot"],
  c: ["close_result"],
  p: ["pause", "resume"],
  g: ["give_up", "call_off", "play_on"],
  v: ["watch", "take_seat", "resign", "take_seat_back"],
  d: ["deal_now"],
  n: ["rename"],
  l: ["learn"],
  a: ["replay"],
  z: ["language"],
  q: ["leave", "end_pastime"],
};
/** @type {Record<string, [string, string]>} */
const COMMANDS = {
  "?": ["open", "rules"],
  h: ["open", "history"],
  s: ["open", "scores"],
  m: ["sound", ""],
  o: ["menu", ""],
  w: ["invite", ""],
};
/** These overlays take every key. A notice or a warning leaves them to the table. */
/** @type {Record<string, Record<string, string>>} */
const OVERLAY_COMMANDS = {
  page: { Enter: "close", Escape: "close" },
  text: { Enter: "answer", Escape: "close" },
  confirm: { Enter: "answer", y: "answer", Escape: "close" },
};

/**
 * @param {HTMLElement} table
 * @param {Player} player
 */
export function listenForInput(table, player) {
  let hasPressed = false;
  /** @type {(control: HTMLElement, event: Event) => void} */
  const press = ({ dataset }, event) => {
    if (dataset.action) player.act(dataset.action, dataset.target ?? "", event.timeStamp);
    else if (dataset.command) player.command(dataset.command, dataset.target ?? "");
  };
  // A raced move counts when the finger lands. Any other waits, since the finger may be scrolling.
  table.addEventListener("pointerdown", (event) => {
    const control = controlAt(event);
    hasPressed = !!control?.dataset.instant && event.button === 0;
    if (control && hasPressed) press(control, event);
  });
  table.addEventListener("click", (event) => {
    const control = controlAt(event);
    // A finger presses once, even if it lifts from a button that has come since it landed.
    if (control && !(hasPressed && event.detail)) press(control, event);
    if (event.detail) control?.blur(); // so that Enter and Space keep their meaning
  });
  table.addEventListener("contextmenu", (event) => controlAt(event) && event.preventDefault());
  addEventListener("keydown", (event) => {
    const scene = player.scene();
    if (!scene || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (pressKey(event, scene, player)) event.preventDefault();
  });
}

/** @param {Event} event */
function controlAt({ target }) {
  const control = target instanceof Element && target.closest("button, .box, .overlay");
  return control instanceof HTMLElement ? control : null;
}

let keyBefore = "";

/**
 * Returns whether the key meant anything.
 * @param {KeyboardEvent} event
 * @param {Scene} scene
 * @param {Player} player
 */
function pressKey(event, scene, player) {
  const key = event.key.normalize("NFKC");
  const isConfirming = key === "Enter" || key === " ";
  if (isConfirming && event.target instanceof HTMLButtonElement) return false; // reached by Tab
  const commands =
    OVERLAY_COMMANDS[document.querySelector(".overlay")?.getAttribute("data-kind") ?? ""];
  if (commands) {
    const command = commands[key];
    if (command && !event.repeat) player.command(command, "");
    return !!command;
  }
  const action = actionFor(key, scene);
  const isRestOfTen = keyBefore + key === "10";
  keyBefore = key;
  if (action && !isRestOfTen && !(event.repeat && isConfirming))
    player.act(action.id, action.target, event.timeStamp);
  else if (!action && Object.hasOwn(COMMANDS, key)) player.command(...COMMANDS[key]);
  return !!action || Object.hasOwn(COMMANDS, key);
}

/**
 * @param {string} key
 * @param {Scene} scene
 */
function actionFor(key, scene) {
  const rank = findAction(scene, ["rank"], key === "1" || key === "0" ? "T" : key.toUpperCase());
  const ids = ACTIONS[key.length > 1 ? key : key.toLowerCase()];
  if (rank && key !== "q") return rank;
  return ids ? findAction(scene, ids, "") : findAction(scene, ["point"], String(Number(key) - 1));
}
