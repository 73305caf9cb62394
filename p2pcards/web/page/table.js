// The page at a table: keeps the scene, draws it once a frame, and sends what the player does.

import { byId, patch } from "./dom.js";
import { allowFeedback, cue } from "./feedback.js";
import { memory, remember } from "./memory.js";
import { showMotion } from "./motion.js";
import { screenView } from "./screen.js";
import { Stamps } from "./stamps.js";

/** @import { Connection } from "./connection.js" */
/** @import { Panel } from "./overlays.js" */
/** @import { Scene } from "./types.js" */

/** Most connections are back before anyone need be told. */
const CUT_OFF_AFTER_MS = 700;

export class Table {
  constructor() {
    this.element = byId("table");
    /** @type {Scene | null} */
    this.latest = null;
    /** @type {Scene | null} */
    this.shown = null;
    /** @type {Panel | null} */
    this.panel = null;
    /** @type {Stamps | null} Null while there is no connection. */
    this.stamps = null;
    this.isSceneCurrent = false;
    this.isCutOff = false;
    this.cutOffTimer = 0;
    this.frame = 0;
  }

  scene() {
    return this.shown;
  }

  /** @param {Connection} connection */
  connected(connection) {
    this.stamps = new Stamps(connection);
    this.isSceneCurrent = false;
  }

  lost() {
    this.stamps = null;
    this.cutOffTimer ||= setTimeout(() => {
      this.isCutOff = true;
      this.redraw();
    }, CUT_OFF_AFTER_MS);
  }

  clear() {
    this.latest = this.shown = this.panel = this.stamps = null;
    this.element.hidden = true;
    this.element.replaceChildren();
  }

  /** @param {Partial<Scene>} parts Those that have changed. A connection's first has them all. */
  update(parts) {
    const scene = /** @type {Scene} */ ({ ...this.latest, ...parts });
    if (this.latest && scene.body.kind !== this.latest.body.kind) this.panel = null;
    this.latest = scene;
    this.isSceneCurrent = true;
    clearTimeout(this.cutOffTimer);
    this.cutOffTimer = 0;
    this.isCutOff = false;
    if (parts.poll !== undefined) this.stamps?.polled(parts.poll);
    if (parts.labels) remember({ language: parts.labels.code });
    if (parts.you)
      remember({ name: parts.you.name ?? memory.name, isWatching: parts.you.is_watching });
    this.redraw();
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
    patch(this.element, screenView(scene, this.panel, this.isCutOff));
    document.documentElement.lang = scene.labels.code;
    const box = this.element.querySelector(".box");
    if (box instanceof HTMLElement && box !== boxBefore)
      (box.querySelector("input") ?? box).focus();
    if (before) announce(before, scene);
    if (this.isSceneCurrent) this.stamps?.drew(scene.turn); // last, being nearest to the painting
  }

  /**
   * @param {string} id
   * @param {string} target
   * @param {number} atMs
   */
  act(id, target, atMs) {
    this.stamps?.connection.send({ type: "acted", id, target, ...this.stamps.stamp(atMs) });
    if (id === "tap") cue("touch");
    if (this.panel) this.open(null);
  }

  /**
   * @param {string} name
   * @param {string} target
   */
  command(name, target) {
    const connection = this.stamps?.connection;
    switch (name) {
      case "menu":
      case "invite":
      case "player":
        return this.open({ name, target });
      case "open":
        connection?.send({ type: "opened", sheet: target });
        return this.open(null);
      case "answer": {
        const box = document.getElementById("answer");
        return connection?.send({
          type: "answered",
          text: box instanceof HTMLInputElement ? box.value : "yes",
        });
      }
      case "sound":
        remember({ hasSound: !memory.hasSound });
        allowFeedback();
        return this.redraw();
      case "vibration":
        remember({ hasVibration: !memory.hasVibration });
        return this.redraw();
      case "full_screen":
        (document.fullscreenElement
          ? document.exitFullscreen()
          : document.body.requestFullscreen()
        ).catch(() => {});
        return this.open(null);
      case "close":
        connection?.send({ type: "closed" });
        return this.open(null);
    }
  }

  /** @param {Panel | null} panel */
  open(panel) {
    this.panel = panel;
    this.redraw();
  }
}

/**
 * Motion, sound and speech for what has changed.
 * @param {Scene} before
 * @param {Scene} scene
 */
function announce(before, scene) {
  const { turn, body } = scene;
  const motion = turn?.seq !== before.turn?.seq && turn?.motion;
  if (motion) showMotion(motion);
  if (body.kind === "results" && before.body.kind !== "results") cue("result");
  else if (scene.bells > before.bells && body.kind !== "egyptian") cue("turn");
  else if (motion) cue(motion.pile ? "pile" : "card");
  if (scene.spoken !== before.spoken) byId("spoken").textContent = scene.spoken;
}
