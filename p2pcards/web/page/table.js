// The page at a table: keeps the scene, draws it once a frame, and sends what the player does.

import { Stamps } from "./connection/stamps.js";
import { allowFeedback, cue } from "./feedback.js";
import { memory, remember } from "./memory.js";
import { byId, patch } from "./views/dom.js";
import { fit, keepFitted } from "./views/fit.js";
import { showMotion, showSparks } from "./views/motion.js";
import { screenView } from "./views/screen.js";

/** @import { Connection } from "./connection/connection.js" */
/** @import { Message, Scene } from "./types.js" */

/** Most connections are back before anyone need be told. */
const CUT_OFF_AFTER_MS = 700;
const STIRRED_MS = 4000;

export class Table {
  constructor() {
    this.element = byId("table");
    /** @type {Scene | null} */
    this.latest = null;
    /** @type {Scene | null} */
    this.shown = null;
    /** @type {Stamps | null} Null while there is no connection. */
    this.stamps = null;
    this.isSceneCurrent = false;
    this.link = { isCutOff: false, closedWords: "" };
    this.cutOffTimer = 0;
    this.frame = 0;
    this.isUndoingHistory = false;
    this.stirTimer = 0;
    addEventListener("popstate", () => this.goBack());
    for (const event of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(event, () => this.stir());
    }
    keepFitted(this.element);
  }

  /** Show a shared screen's menu for a while, since somebody has come up to it. */
  stir() {
    clearTimeout(this.stirTimer);
    this.element.toggleAttribute("data-stirred", true);
    this.stirTimer = setTimeout(() => this.element.removeAttribute("data-stirred"), STIRRED_MS);
  }

  isSeated() {
    return !!this.shown;
  }

  /** @param {Connection} connection */
  connected(connection) {
    this.stamps = new Stamps(connection);
    this.isSceneCurrent = false;
  }

  lost() {
    this.stamps = null;
    if (this.link.closedWords) return;
    this.cutOffTimer ||= setTimeout(() => this.showLink(true, ""), CUT_OFF_AFTER_MS);
  }

  /**
   * Keep the last scene, and say that the table has closed.
   * @param {string} words
   */
  closed(words) {
    this.stamps = null;
    this.showLink(false, words);
  }

  /**
   * @param {boolean} isCutOff
   * @param {string} closedWords
   */
  showLink(isCutOff, closedWords) {
    clearTimeout(this.cutOffTimer);
    this.cutOffTimer = 0;
    this.link = { isCutOff, closedWords };
    this.redraw();
  }

  clear() {
    this.latest = this.shown = this.stamps = null;
    this.element.hidden = true;
    this.element.replaceChildren();
    document.documentElement.removeAttribute("data-watching");
  }

  /** @param {Partial<Scene>} parts Those that have changed. A connection's first has them all. */
  update(parts) {
    this.latest = /** @type {Scene} */ ({ ...this.latest, ...parts });
    this.isSceneCurrent = true;
    if (parts.poll !== undefined) this.stamps?.polled(parts.poll);
    if (parts.labels) remember({ language: parts.labels.code });
    if (parts.you)
      remember({ name: parts.you.name ?? memory.name, isWatching: parts.you.is_watching });
    this.followInHistory(this.latest.can_go_back);
    this.showLink(false, "");
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.latest) this.draw(this.latest);
    });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const before = this.shown;
    const boxBefore = this.element.querySelector(".box");
    this.shown = scene;
    this.element.hidden = false;
    patch(this.element, screenView(scene, this.link));
    document.documentElement.lang = scene.labels.code;
    document.documentElement.toggleAttribute("data-watching", !!scene.sidebar);
    const box = this.element.querySelector(".box");
    if (box instanceof HTMLElement && box !== boxBefore) {
      /** @type {HTMLElement} */ (box.querySelector("input, [data-scrolls]") ?? box).focus();
    }
    fit(this.element);
    if (before) announce(before, scene);
    if (this.isSceneCurrent) this.stamps?.drew(scene); // last, being nearest to the painting
  }

  /**
   * Keep one entry in the browser's history while anything is open, for Back to close it.
   * @param {boolean} isOpen
   */
  followInHistory(isOpen) {
    if (this.isUndoingHistory || isOpen === !!history.state?.isOpen) return;
    if (isOpen) history.pushState({ ...history.state, isOpen }, "");
    else {
      this.isUndoingHistory = true;
      history.back();
    }
  }

  goBack() {
    const wasOurs = this.isUndoingHistory;
    this.isUndoingHistory = false;
    if (wasOurs) this.followInHistory(!!this.latest?.can_go_back);
    else if (this.latest?.can_go_back) this.press("esc", performance.now());
  }

  /**
   * @param {string} id
   * @param {string} target
   * @param {number} atMs
   */
  touch(id, target, atMs) {
    if (this.send({ type: "touched", id, target }, atMs) && id === "tap") cue("touch");
  }

  /**
   * @param {string} key
   * @param {number} atMs
   */
  press(key, atMs) {
    this.send({ type: "pressed", key }, atMs);
    this.element.dataset.hasKeys = "true";
  }

  /**
   * Send input with the scene that was showing at that time. Return whether it could be sent.
   * @param {Message} message
   * @param {number} atMs
   */
  send(message, atMs) {
    const stamp = this.stamps?.stamp(atMs);
    if (stamp) this.stamps?.connection.send({ ...message, ...stamp });
    return !!stamp;
  }

  answer() {
    const box = /** @type {HTMLInputElement} */ (byId("answer"));
    this.stamps?.connection.send({ type: "answered", text: box.value });
  }

  /** @param {string} name */
  flick(name) {
    if (name === "sound") remember({ hasSound: !memory.hasSound });
    else if (name === "vibration") remember({ hasVibration: !memory.hasVibration });
    else if (document.fullscreenElement) document.exitFullscreen().catch(() => {});
    else document.body.requestFullscreen().catch(() => {});
    allowFeedback();
    this.redraw();
  }
}

/**
 * Give motion, sound and speech to what has changed.
 * @param {Scene} before
 * @param {Scene} scene
 */
function announce(before, scene) {
  const { body } = scene;
  const game = body.kind === "game" ? body : null;
  const earlier = before.body.kind === "game" ? before.body : null;
  const motion = earlier && earlier.seq !== game?.seq && game?.motion;
  const moment = earlier?.moment?.since !== game?.moment?.since && game?.moment;
  // While a player may race on a card, their phone has nothing else to do or to show.
  if (motion && (scene.sidebar || motion.pile || !motion.is_raced)) showMotion(motion);
  if (moment) showSparks(moment.kind);
  if (body.kind === "finale" && before.body.kind !== "finale") showSparks("finale");
  if (["results", "finale"].includes(body.kind) && before.body.kind !== body.kind) cue("result");
  else if (scene.bells > before.bells && !game?.is_quick) cue("turn");
  else if (moment) cue(moment.kind === "turning" ? "suspense" : "moment");
  else if (motion) cue(motion.pile ? "pile" : "card");
  if (spokenIn(scene) !== spokenIn(before)) byId("spoken").textContent = spokenIn(scene);
}

/** @param {Scene} scene */
function spokenIn({ body }) {
  switch (body.kind) {
    case "game":
      return body.spoken;
    case "results":
      return body.outcome;
    case "finale":
      return body.heading;
    case "lobby":
      return body.waiting.words;
    case "settings":
      return body.heading;
    default:
      return body.words;
  }
}
